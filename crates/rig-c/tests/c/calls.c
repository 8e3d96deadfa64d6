// What each call gives, and how it refuses bad arguments. It writes `watched.lua` where it is run, and
// needs the locale de_DE.UTF-8.

#include <glob.h>
#include <locale.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check.h"

static RigStatus load(const char *text, RigPolicy **policy) {
  RigLoader *loader;
  OK(rig_loader_new(&loader));
  OK(rig_loader_embed(loader, "camera.lua", (const uint8_t *)text, strlen(text)));
  RigStatus status = rig_policy_load(loader, "camera.lua", policy);
  rig_loader_free(loader);
  return status;
}

// Steps with a hero at (x, 0), and gives the view.
static RigView step(RigCamera *camera, RigPolicy *policy, float x) {
  RigSubject hero = {.struct_size = sizeof hero, .name = "hero", .x = x};
  SIZED(RigView, view);
  OK(rig_camera_add_subject(camera, &hero));
  OK(rig_camera_step(camera, policy, 0.1));
  OK(rig_camera_view(camera, &view));
  return view;
}

static RigEvent find_event(const RigCamera *camera, RigEventKind kind, RigData *data) {
  SIZED(RigEvent, event);
  for (size_t index = 0; event.kind != kind; index++) OK(rig_camera_event(camera, index, &event, data));
  return event;
}

static void bad_arguments_are_errors(void) {
  RigCamera *camera;
  RigLoader *loader;
  RigRecorder *recorder;
  RigPolicy *policy = (RigPolicy *)1;
  OK(rig_camera_new(NULL, &camera));
  OK(rig_loader_new(&loader));
  FAILS(BAD_ARGUMENT, "camera: it is null", rig_camera_step(NULL, NULL, 0.1));
  FAILS(BAD_ARGUMENT, "camera: it is null", rig_camera_new(NULL, NULL));
  FAILS(BAD_ARGUMENT, "subject: it is null", rig_camera_add_subject(camera, NULL));
  FAILS(BAD_ARGUMENT, "name: it is null", rig_camera_signal(camera, NULL, NULL));
  FAILS(BAD_ARGUMENT, "name: it is not UTF-8", rig_camera_signal(camera, "caf\xe9", NULL));
  RigSubject latin = {.struct_size = sizeof latin, .tags = "\xff"};
  FAILS(BAD_ARGUMENT, "subject.tags: it is not UTF-8", rig_camera_add_subject(camera, &latin));
  FAILS(BAD_ARGUMENT, "struct_size is 0", rig_camera_add_subject(camera, &(RigSubject){.id = 1}));
  FAILS(BAD_ARGUMENT, "struct_size is 8", rig_camera_view(camera, &(RigView){.struct_size = 8}));
  FAILS(BAD_ARGUMENT, "bytes: it is null", rig_loader_embed(loader, "a.lua", NULL, 3));
  FAILS(BAD_ARGUMENT, "bytes long", rig_loader_embed(loader, "a.lua", (const uint8_t *)"", SIZE_MAX));
  FAILS(BAD_ARGUMENT, "read: it is null", rig_loader_read_with(loader, NULL, NULL));
  FAILS(BAD_ARGUMENT, "index: it is 0, and there are only 0", rig_camera_border(camera, 0, NULL));
  FAILS(BAD_ARGUMENT, "seconds", rig_recorder_new(NAN, &recorder));
  FAILS(BAD_POLICY, "missing.lua", rig_policy_load(NULL, "missing.lua", &policy));
  EXPECT(policy == NULL && recorder == NULL);
  rig_camera_free(camera);
  FAILS(BAD_DATA, "cannot load the saved camera", rig_camera_load("{", &camera));
  rig_camera_free(camera);
  rig_loader_free(loader);
}

static void lua_errors_stay_inside(void) {
  RigPolicy *policy;
  RigCamera *camera;
  FAILS(BAD_POLICY, "did you mean \"shots\"", load("return rig.policy {\n shot = {} }", &policy));
  EXPECT(rig_error_line() == 2);
  OK(load("return rig.policy { shots = { a = {} },\n update = function() error('oops') end }", &policy));
  OK(rig_camera_new(policy, &camera));
  EXPECT(step(camera, policy, 3).x == 3);
  EXPECT(strcmp(find_event(camera, RIG_EVENT_KIND_SCRIPT_ERROR, NULL).name, "camera.lua:2: oops") == 0);
  SIZED(RigPolicyState, state);
  OK(rig_policy_state(policy, &state));
  EXPECT(state.error_line == 2 && strstr(state.error, "camera.lua:2"));
  step(camera, policy, NAN);
  find_event(camera, RIG_EVENT_KIND_BAD_INPUT, NULL);
  rig_camera_free(camera);
  rig_policy_free(policy);
}

static void data_goes_in_by_a_signal_and_out_by_an_event(void) {
  RigPolicy *policy;
  RigCamera *camera;
  RigData *data;
  OK(load("return rig.policy { shots = { a = {} }, zones = { { name = 'all', area = {} } },"
          "  on = { ask = function(cam, data) cam:emit('a\\0b', data) end } }",
          &policy));
  OK(rig_camera_new(policy, &camera));
  OK(rig_data_new(&data));
  OK(rig_data_set_text(data, "a", "né"));
  OK(rig_data_set_number(data, "b", 2.5));
  OK(rig_data_set_flag(data, "c", true));
  OK(rig_camera_signal(camera, "ask", data));
  OK(rig_data_clear(data));
  step(camera, policy, 0);

  uint64_t hero;
  size_t count;
  SIZED(RigEntry, entry);
  OK(rig_id_named("hero", &hero));
  RigEvent entered = find_event(camera, RIG_EVENT_KIND_ZONE_ENTER, NULL);
  EXPECT(entered.has_subject && entered.subject == hero && strcmp(entered.kind_name, "zone_enter") == 0);
  EXPECT(strcmp(find_event(camera, RIG_EVENT_KIND_EMIT, data).name, "a\uFFFDb") == 0);
  EXPECT(rig_data_count(data, &count) == RIG_STATUS_OK && count == 3);
  EXPECT(!rig_data_entry(data, 0, &entry) && entry.kind == RIG_VALUE_KIND_TEXT && !strcmp(entry.text, "né"));
  EXPECT(!rig_data_entry(data, 1, &entry) && !strcmp(entry.name, "b") && entry.number == 2.5);
  EXPECT(!rig_data_entry(data, 2, &entry) && entry.kind == RIG_VALUE_KIND_FLAG && entry.flag);
  rig_data_free(data);
  rig_camera_free(camera);
  rig_policy_free(policy);
}

static const uint8_t *read_asset(void *context, const char *path, size_t *length) {
  *length = strlen(context);
  return strcmp(path, "pack/camera.lua") == 0 ? context : NULL;
}

static void views_shapes_and_levels(void) {
  RigLoader *loader;
  RigPolicy *policy, *next;
  RigCamera *camera;
  OK(rig_loader_new(&loader));
  OK(rig_loader_read_with(
      loader, read_asset,
      "return rig.policy { bounds = { x = { -50, 50 }, y = { -50, 50 } },"
      "  shots = { a = { smooth = 0, zoom = { height = rig.tunable('height', 10) } } } }"));
  OK(rig_policy_load(loader, "pack/camera.lua", &policy));
  OK(rig_camera_new(policy, &camera));
  OK(rig_camera_resize(camera, 200, 100));
  step(camera, policy, 0);

  // Ten pixels to a unit, with (4, 0) at (100, 50).
  RigView view = step(camera, policy, 4);
  RigPoint point;
  EXPECT(view.width == 20 && view.min.x == -6 && view.max.y == 5);
  EXPECT(!rig_view_to_screen(&view, 5, 2, &point) && point.x == 110 && point.y == 30);
  EXPECT(!rig_view_to_world(&view, 0, 0, &point) && point.x == -6 && point.y == 5);
  OK(rig_camera_interpolate(camera, 0.25f));
  EXPECT(!rig_camera_view(camera, &view) && view.x == 1);

  size_t count;
  SIZED(RigShape, shape);
  // The view is at 1, so the hero's dot is 30 pixels right of the middle, under a label.
  OK(rig_camera_find_shapes(camera, 0, 1, &count));
  EXPECT(!rig_camera_shape(camera, count - 3, &shape) && !shape.text && shape.point_count == 1);
  EXPECT(shape.points[0].x == 130 && shape.points[0].y == 50 && shape.size == 4);
  EXPECT(!rig_camera_shape(camera, count - 1, &shape) && !strcmp(shape.text, "hero") && shape.size == 14);

  OK(rig_loader_set_number(loader, "height", 30));
  OK(rig_policy_load(loader, "pack/camera.lua", &next));
  FAILS(BAD_ARGUMENT, "the policy itself", rig_policy_start_level(next, &next, camera));
  OK(rig_policy_start_level(policy, &next, camera));
  EXPECT(next == NULL && step(camera, policy, 0).height == 30);
  FAILS(BAD_ARGUMENT, "next: it is null", rig_policy_reload(policy, &next, camera));
  rig_loader_free(loader);
  rig_camera_free(camera);
  rig_policy_free(policy);
}

static void save_height(int height) {
  FILE *file = fopen("watched.lua", "w");
  EXPECT(file != NULL);
  fprintf(file, "return rig.policy { shots = { a = { zoom = { height = %d } } } }", height);
  fclose(file);
}

// This folder has two links, and one for each thread.
static void wait_for_other_threads(void) {
  struct stat threads;
  for (int tries = 0; stat("/proc/self/task", &threads) || threads.st_nlink > 3; tries++) {
    EXPECT(tries < 6000);
    usleep(10000);
  }
}

static void a_save_takes_over(void) {
  RigPolicy *policy;
  RigCamera *camera;
  save_height(10);
  OK(rig_policy_watch(NULL, "watched.lua", &policy));
  OK(rig_camera_new(policy, &camera));
  EXPECT(step(camera, policy, 0).height == 10);
  save_height(20);
  for (int tries = 0; step(camera, policy, 0).height < 19.9f; tries++) {
    EXPECT(tries < 6000);
    usleep(10000);
  }
  rig_camera_free(camera);
  rig_policy_free(policy);
  wait_for_other_threads();
}

static size_t games_listed(void) {
  glob_t files;
  size_t count = glob("links/*", 0, NULL, &files) ? 0 : files.gl_pathc;
  globfree(&files);
  return count;
}

static void a_link_lists_the_game_until_the_policy_is_freed(void) {
  RigPolicy *policy;
  RigCamera *camera;
  setenv("RIG_LINK_DIR", "links", 1);
  OK(load("return rig.policy { shots = { a = {} } }", &policy));
  EXPECT(rig_policy_link(policy, NULL, "nowhere") == RIG_STATUS_BAD_POLICY);
  EXPECT(strstr(rig_error_message(), "nowhere") && games_listed() == 0);
  rig_policy_free(policy);

  save_height(10);
  OK(rig_policy_load(NULL, "watched.lua", &policy));
  OK(rig_policy_link(policy, "calls", NULL));
  OK(rig_camera_new(policy, &camera));
  EXPECT(step(camera, policy, 0).height == 10 && games_listed() == 1);
  rig_camera_free(camera);
  rig_policy_free(policy);
  EXPECT(games_listed() == 0);
  wait_for_other_threads();
}

static void limits_on_the_aspect_give_a_viewport(void) {
  RigPolicy *policy;
  RigCamera *camera;
  RigPoint at;
  OK(load("return rig.policy { aspect = 2, shots = { a = { zoom = { height = 10 } } } }", &policy));
  OK(rig_camera_new(policy, &camera));
  OK(rig_camera_resize(camera, 400, 100));
  RigView view = step(camera, policy, 0);
  SIZED(RigFrame, frame);
  OK(rig_camera_frame(camera, &frame));
  EXPECT(frame.viewport_min.x == 100 && frame.viewport_max.x == 300 && frame.screen.x == 400);
  EXPECT(view.width == 20 && view.screen.x == 200 && fabsf(10 * view.matrix[0] - 0.5f) < 1e-6f);
  OK(rig_view_to_screen(&view, 10, 0, &at));
  EXPECT(at.x == 300);
  OK(rig_camera_aim(camera, 0, 50, &at));
  EXPECT(at.x == -20);

  OK(rig_camera_resize(camera, 100, 150));
  OK(rig_camera_interpolate(camera, 1));
  OK(rig_camera_frame(camera, &frame));
  EXPECT(frame.viewport_min.y == 50 && frame.viewport_max.y == 100 && frame.screen.y == 150);
  rig_camera_free(camera);
  rig_policy_free(policy);
}

static void the_games_locale_is_its_own(void) {
  RigPolicy *policy;
  EXPECT(setlocale(LC_ALL, "de_DE.UTF-8") && strcoll("a", "B") < 0);
  OK(load("assert('B' < 'a' and 0.5 .. '' == '0.5') return rig.policy { shots = { a = {} } }", &policy));
  EXPECT(strcoll("a", "B") < 0 && setlocale(LC_ALL, "C"));
  rig_policy_free(policy);
}

static void a_view_across_a_seam_has_two_copies(void) {
  RigPolicy *policy;
  RigCamera *camera;
  RigPoint at;
  size_t count;
  OK(load("return rig.policy { wrap = { x = { 0, 200 } }, shots = { a = {} } }", &policy));
  OK(rig_camera_new(policy, &camera));
  RigView view = step(camera, policy, 199);
  OK(rig_camera_copy_count(camera, 0, &count));
  OK(rig_camera_copy(camera, 0, 1, &view));
  EXPECT(count == 2 && view.x == -1);
  EXPECT(rig_camera_copy(camera, 0, 2, &view) != RIG_STATUS_OK);
  OK(rig_camera_nearest(camera, 3, 5, 199, 0, &at));
  EXPECT(at.x == 203 && at.y == 5);
  rig_camera_free(camera);
  rig_policy_free(policy);
}

int main(void) {
  the_games_locale_is_its_own();
  bad_arguments_are_errors();
  lua_errors_stay_inside();
  data_goes_in_by_a_signal_and_out_by_an_event();
  views_shapes_and_levels();
  limits_on_the_aspect_give_a_viewport();
  a_view_across_a_seam_has_two_copies();
  a_save_takes_over();
  a_link_lists_the_game_until_the_policy_is_freed();
}
