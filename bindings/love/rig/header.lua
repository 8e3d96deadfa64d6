-- rig.h, generated for LuaJIT's FFI.
return [[

typedef enum RigStatus {
  RIG_STATUS_OK = 0,
  RIG_STATUS_BAD_ARGUMENT = 1,
  RIG_STATUS_BAD_POLICY = 2,
  RIG_STATUS_BAD_DATA = 3,
  RIG_STATUS_INTERNAL = 4,
} RigStatus;

typedef enum RigValueKind {
  RIG_VALUE_KIND_OTHER = 0,
  RIG_VALUE_KIND_NUMBER = 1,
  RIG_VALUE_KIND_TEXT = 2,
  RIG_VALUE_KIND_FLAG = 3,
  RIG_VALUE_KIND_ID = 4,
} RigValueKind;

typedef enum RigEventKind {
  RIG_EVENT_KIND_OTHER = 0,
  RIG_EVENT_KIND_SHOT = 1,
  RIG_EVENT_KIND_ZONE_ENTER = 2,
  RIG_EVENT_KIND_ZONE_EXIT = 3,
  RIG_EVENT_KIND_TRIGGER_ENTER = 4,
  RIG_EVENT_KIND_TRIGGER_EXIT = 5,
  RIG_EVENT_KIND_LOST = 6,
  RIG_EVENT_KIND_FOUND = 7,
  RIG_EVENT_KIND_EMIT = 8,
  RIG_EVENT_KIND_BAD_INPUT = 9,
  RIG_EVENT_KIND_SCRIPT_ERROR = 10,
  RIG_EVENT_KIND_CUT = 11,
  RIG_EVENT_KIND_BLEND_END = 12,
} RigEventKind;

typedef struct RigCamera RigCamera;

typedef struct RigData RigData;

typedef struct RigLoader RigLoader;

typedef struct RigPolicy RigPolicy;

typedef struct RigRecorder RigRecorder;

typedef struct RigEntry {
  uint32_t struct_size;
  enum RigValueKind kind;
  double number;
  uint64_t id;
  const char *name;
  const char *text;
  bool flag;
} RigEntry;

typedef const uint8_t *(*RigRead)(void *context, const char *path, size_t *length);

typedef struct RigPoint {
  float x;
  float y;
} RigPoint;

typedef struct RigView {
  uint32_t struct_size;
  bool y_down;
  float x;
  float y;
  float width;
  float height;
  float rotation;
  struct RigPoint screen;
  struct RigPoint remainder;
  struct RigPoint min;
  struct RigPoint max;
  float matrix[16];
  double transform[6];
} RigView;

typedef struct RigSubject {
  uint32_t struct_size;
  bool teleported;
  bool has_velocity;
  bool has_weight;
  uint64_t id;
  float x;
  float y;
  float velocity_x;
  float velocity_y;
  float width;
  float height;
  float padding;
  float weight;
  float progress;
  float linger;
  const char *name;
  const char *tags;
  const struct RigData *data;
} RigSubject;

typedef struct RigComfort {
  uint32_t struct_size;
  float less_shake;
  float less_turning;
  float less_sway;
  float less_zoom;
  float less_lookahead;
  float wider_view;
} RigComfort;

typedef struct RigEvent {
  uint32_t struct_size;
  enum RigEventKind kind;
  uint64_t subject;
  const char *kind_name;
  const char *name;
  bool has_subject;
} RigEvent;

typedef struct RigFrame {
  uint32_t struct_size;
  bool was_cut;
  float bars;
  float fade;
  double time;
  size_t pane_count;
  size_t border_count;
  size_t event_count;
  const char *shot;
  const char *zone;
  const char *sequence;
  struct RigPoint viewport_min;
  struct RigPoint viewport_max;
  struct RigPoint screen;
} RigFrame;

typedef struct RigPane {
  uint32_t struct_size;
  bool has_player;
  uint64_t player;
  struct RigPoint viewport_min;
  struct RigPoint viewport_max;
  struct RigPoint corners[8];
  size_t corner_count;
} RigPane;

typedef struct RigBorder {
  uint32_t struct_size;
  float gap;
  float width;
  struct RigPoint start;
  struct RigPoint end;
} RigBorder;

typedef struct RigPolicyState {
  uint32_t struct_size;
  uint32_t error_line;
  uint64_t reloads;
  const char *error;
} RigPolicyState;

typedef struct RigShape {
  uint32_t struct_size;
  uint8_t color[4];
  const struct RigPoint *points;
  size_t point_count;
  const char *text;
  float size;
} RigShape;

const char *rig_error_message(void);

uint32_t rig_error_line(void);

enum RigStatus rig_data_new(struct RigData **data);

void rig_data_free(struct RigData *data);

enum RigStatus rig_data_clear(struct RigData *data);

enum RigStatus rig_data_set_number(struct RigData *data, const char *name, double number);

enum RigStatus rig_data_set_text(struct RigData *data, const char *name, const char *text);

enum RigStatus rig_data_set_flag(struct RigData *data, const char *name, bool flag);

enum RigStatus rig_data_set_id(struct RigData *data, const char *name, uint64_t id);

enum RigStatus rig_data_count(const struct RigData *data, size_t *count);

enum RigStatus rig_data_entry(const struct RigData *data, size_t index, struct RigEntry *entry);

enum RigStatus rig_loader_new(struct RigLoader **loader);

void rig_loader_free(struct RigLoader *loader);

enum RigStatus rig_loader_set_number(struct RigLoader *loader, const char *name, double number);

enum RigStatus rig_loader_set_text(struct RigLoader *loader, const char *name, const char *text);

enum RigStatus rig_loader_embed(struct RigLoader *loader,
                                const char *path,
                                const uint8_t *bytes,
                                size_t length);

enum RigStatus rig_loader_read_with(struct RigLoader *loader, RigRead read, void *context);

enum RigStatus rig_id_named(const char *name, uint64_t *id);

enum RigStatus rig_view_to_screen(const struct RigView *view, float x, float y, struct RigPoint *pixel);

enum RigStatus rig_view_to_world(const struct RigView *view, float x, float y, struct RigPoint *point);

enum RigStatus rig_camera_new(const struct RigPolicy *policy, struct RigCamera **camera);

void rig_camera_free(struct RigCamera *camera);

enum RigStatus rig_camera_add_subject(struct RigCamera *camera, const struct RigSubject *subject);

enum RigStatus rig_camera_clear_subjects(struct RigCamera *camera);

enum RigStatus rig_camera_step(struct RigCamera *camera, struct RigPolicy *policy, double dt);

enum RigStatus rig_camera_clone(const struct RigCamera *camera, struct RigCamera **copy);

enum RigStatus rig_camera_restore(struct RigCamera *camera, const struct RigCamera *from);

enum RigStatus rig_camera_save(const struct RigCamera *camera, const char **text);

enum RigStatus rig_camera_load(const char *text, struct RigCamera **camera);

enum RigStatus rig_camera_set_comfort(struct RigCamera *camera, const struct RigComfort *comfort);

enum RigStatus rig_camera_signal(struct RigCamera *camera, const char *name, const struct RigData *data);

enum RigStatus rig_camera_resize(struct RigCamera *camera, float width, float height);

enum RigStatus rig_camera_pause(struct RigCamera *camera, bool paused);

enum RigStatus rig_camera_set_time_scale(struct RigCamera *camera, double scale);

enum RigStatus rig_camera_set_motion_scale(struct RigCamera *camera, float scale);

enum RigStatus rig_camera_shake(struct RigCamera *camera, float trauma);

enum RigStatus rig_camera_cut(struct RigCamera *camera);

enum RigStatus rig_camera_shift_origin(struct RigCamera *camera, float x, float y);

enum RigStatus rig_camera_skip(struct RigCamera *camera);

enum RigStatus rig_camera_event(const struct RigCamera *camera,
                                size_t index,
                                struct RigEvent *event,
                                struct RigData *data);

enum RigStatus rig_camera_frame(const struct RigCamera *camera, struct RigFrame *frame);

enum RigStatus rig_camera_interpolate(struct RigCamera *camera, float fraction);

enum RigStatus rig_camera_view(const struct RigCamera *camera, struct RigView *view);

enum RigStatus rig_camera_steady_view(const struct RigCamera *camera, struct RigView *view);

enum RigStatus rig_camera_pane(const struct RigCamera *camera,
                               size_t index,
                               struct RigPane *pane,
                               struct RigView *view);

enum RigStatus rig_camera_pane_at(const struct RigCamera *camera, float x, float y, size_t *index);

enum RigStatus rig_camera_aim(const struct RigCamera *camera, float x, float y, struct RigPoint *point);

enum RigStatus rig_camera_border(const struct RigCamera *camera, size_t index, struct RigBorder *border);

enum RigStatus rig_policy_load(const struct RigLoader *loader, const char *path, struct RigPolicy **policy);

enum RigStatus rig_policy_watch(const struct RigLoader *loader, const char *path, struct RigPolicy **policy);

enum RigStatus rig_policy_link(struct RigPolicy *policy, const char *name, const char *assets);

void rig_policy_free(struct RigPolicy *policy);

enum RigStatus rig_policy_reload(struct RigPolicy *policy, struct RigPolicy **next, struct RigCamera *camera);

enum RigStatus rig_policy_start_level(struct RigPolicy *policy,
                                      struct RigPolicy **next,
                                      struct RigCamera *camera);

enum RigStatus rig_policy_state(const struct RigPolicy *policy, struct RigPolicyState *state);

enum RigStatus rig_policy_warnings(const struct RigPolicy *policy, const char **text);

enum RigStatus rig_recorder_new(double seconds, struct RigRecorder **recorder);

void rig_recorder_free(struct RigRecorder *recorder);

enum RigStatus rig_recorder_record(struct RigRecorder *recorder, const struct RigCamera *camera);

enum RigStatus rig_recorder_save(const struct RigRecorder *recorder, const char *path);

enum RigStatus rig_camera_find_shapes(struct RigCamera *camera, size_t index, float scale, size_t *count);

enum RigStatus rig_camera_shape(const struct RigCamera *camera, size_t index, struct RigShape *shape);

enum RigStatus rig_camera_copy_count(const struct RigCamera *camera, size_t pane, size_t *count);

enum RigStatus rig_camera_copy(const struct RigCamera *camera,
                               size_t pane,
                               size_t index,
                               struct RigView *view);

enum RigStatus rig_camera_nearest(const struct RigCamera *camera,
                                  float x,
                                  float y,
                                  float to_x,
                                  float to_y,
                                  struct RigPoint *point);

]]
