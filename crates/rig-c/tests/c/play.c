// Plays the output of `rig-engines play` under a policy, and prints what `rig-engines views` does. On
// the way it rolls back, goes through a save, and records itself.

#include <inttypes.h>

#include "check.h"

static char *word(void) {
  return strtok(NULL, " \n");
}

static double number(void) {
  return atof(word());
}

static const RigData *rest(RigData *data) {
  OK(rig_data_clear(data));
  for (const char *key; (key = word());) OK(rig_data_set_number(data, key, number()));
  return data;
}

static void add_subject(RigCamera *camera, RigData *data) {
  SIZED(RigSubject, subject);
  const char *who = word();
  subject.id = strtoull(who, NULL, 10);
  subject.name = subject.id ? NULL : who;
  subject.x = number(), subject.y = number(), subject.width = number(), subject.height = number();
  subject.tags = word(), subject.teleported = number(), subject.data = rest(data);
  OK(rig_camera_add_subject(camera, &subject));
}

static void print_views(const RigCamera *camera) {
  SIZED(RigFrame, frame);
  SIZED(RigPane, pane);
  SIZED(RigView, view);
  OK(rig_camera_frame(camera, &frame));
  for (size_t index = 0; index < frame.pane_count; index++) {
    uint32_t bits[4];
    OK(rig_camera_pane(camera, index, &pane, &view));
    memcpy(bits, (float[]){view.x, view.y, view.height, view.rotation}, sizeof bits);
    printf("%08" PRIx32 " %08" PRIx32 " %08" PRIx32 " %08" PRIx32 "\n", bits[0], bits[1], bits[2], bits[3]);
  }
}

static void mispredict(RigCamera *camera, RigPolicy *policy) {
  RigCamera *earlier;
  OK(rig_camera_clone(camera, &earlier));
  OK(rig_camera_signal(camera, "boss", NULL));
  OK(rig_camera_step(camera, policy, 0.5));
  OK(rig_camera_restore(camera, earlier));
  rig_camera_free(earlier);
}

static RigCamera *save_and_load(RigCamera *camera) {
  const char *saved;
  RigCamera *loaded;
  OK(rig_camera_save(camera, &saved));
  OK(rig_camera_load(saved, &loaded));
  rig_camera_free(camera);
  return loaded;
}

int main(int count, char **words) {
  RigPolicy *policy;
  RigCamera *camera;
  RigRecorder *recorder;
  RigData *data;
  EXPECT(count == 3);
  OK(rig_policy_load(NULL, words[1], &policy));
  OK(rig_camera_new(policy, &camera));
  OK(rig_recorder_new(0, &recorder));
  OK(rig_data_new(&data));

  int steps = 0;
  for (char line[256]; fgets(line, sizeof line, stdin);) {
    const char *verb = strtok(line, " ");
    if (strcmp(verb, "resize") == 0) {
      float width = number();
      OK(rig_camera_resize(camera, width, number()));
    } else if (strcmp(verb, "signal") == 0) {
      const char *name = word();
      OK(rig_camera_signal(camera, name, rest(data)));
    } else if (strcmp(verb, "subject") == 0) {
      add_subject(camera, data);
    } else {
      OK(rig_camera_step(camera, policy, number()));
      OK(rig_recorder_record(recorder, camera));
      print_views(camera);
      if (++steps % 100 == 0) mispredict(camera, policy);
      if (steps % 160 == 0) camera = save_and_load(camera);
    }
  }
  OK(rig_recorder_save(recorder, words[2]));
  rig_data_free(data);
  rig_recorder_free(recorder);
  rig_camera_free(camera);
  rig_policy_free(policy);
}
