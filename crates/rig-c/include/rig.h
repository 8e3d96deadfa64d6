// Rig, a camera for 2D games. docs/c.md has an example.
//
// - A function that can fail returns a RigStatus, and gives its results through its last arguments.
// - No pointer may be null unless its function says so. Each rig_*_free takes null.
// - Set a struct's struct_size to its sizeof before you pass it, to be read or to be filled. Later
//   releases add fields only at the end, so a program keeps working with a later library.
// - Text is UTF-8 and ends with a zero. Rig copies what you give it. Text from a camera or a policy is
//   valid until that is next stepped, replaced or freed.
// - A handle may be used from any thread, but from one at a time.
//
// This file is generated from crates/rig-c/src.

#ifndef RIG_H
#define RIG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call went. After any but `RIG_STATUS_OK`, `rig_error_message` says why.
typedef enum RigStatus {
  // It worked.
  RIG_STATUS_OK = 0,
  // A null, a length, a size or an index was wrong, or text was not UTF-8. Nothing has changed.
  RIG_STATUS_BAD_ARGUMENT = 1,
  // A policy could not be loaded, or linked.
  RIG_STATUS_BAD_POLICY = 2,
  // A saved camera could not be read, or a recording could not be made or written.
  RIG_STATUS_BAD_DATA = 3,
  // A fault in Rig itself. Free the handles that the call was given.
  RIG_STATUS_INTERNAL = 4,
} RigStatus;

// Which of an entry's fields has its value.
typedef enum RigValueKind {
  // A kind that this header does not know.
  RIG_VALUE_KIND_OTHER = 0,
  // `number`.
  RIG_VALUE_KIND_NUMBER = 1,
  // `text`.
  RIG_VALUE_KIND_TEXT = 2,
  // `flag`.
  RIG_VALUE_KIND_FLAG = 3,
  // `id`.
  RIG_VALUE_KIND_ID = 4,
} RigValueKind;

// What an event says, and what its name is. Later releases add more, so pass over any other.
typedef enum RigEventKind {
  // One that has no number yet. Its `kind_name` says what it is.
  RIG_EVENT_KIND_OTHER = 0,
  // The named shot took the camera.
  RIG_EVENT_KIND_SHOT = 1,
  // A subject entered the named zone.
  RIG_EVENT_KIND_ZONE_ENTER = 2,
  RIG_EVENT_KIND_ZONE_EXIT = 3,
  // A subject came back inside the named trigger.
  RIG_EVENT_KIND_TRIGGER_ENTER = 4,
  RIG_EVENT_KIND_TRIGGER_EXIT = 5,
  // A subject that the named shot keeps is not wholly in view, and cannot be.
  RIG_EVENT_KIND_LOST = 6,
  RIG_EVENT_KIND_FOUND = 7,
  // The policy sent the named event.
  RIG_EVENT_KIND_EMIT = 8,
  // An input was unusable and was skipped. The name is the cause.
  RIG_EVENT_KIND_BAD_INPUT = 9,
  // A hook failed, or a save was broken. The name is the message.
  RIG_EVENT_KIND_SCRIPT_ERROR = 10,
  // The view was cut. The name is the shot's.
  RIG_EVENT_KIND_CUT = 11,
  // A blend ended or was cut short. The name is the shot's.
  RIG_EVENT_KIND_BLEND_END = 12,
} RigEventKind;

// A camera. It carries its policy's state, so it is all that a game rolls back or saves.
typedef struct RigCamera RigCamera;

// Named values, which a subject, a signal or an event carries. Each takes a copy, so one can be reused.
typedef struct RigData RigData;

// How to load policies: with which values for their tunables, and from where.
typedef struct RigLoader RigLoader;

// A Lua file that sets up a camera and steers it. Load one for each camera.
typedef struct RigPolicy RigPolicy;

// Records play as a trace, for `rig run`, scenarios and the viewer.
typedef struct RigRecorder RigRecorder;

// One of a `RigData`'s values. Its text is valid until the data changes.
typedef struct RigEntry {
  uint32_t struct_size;
  enum RigValueKind kind;
  double number;
  uint64_t id;
  const char *name;
  const char *text;
  bool flag;
} RigEntry;

// Gives the bytes of the file at `path` and writes their `length`, or gives null if there is no such
// file. Rig copies them at once. It must not call Rig, throw or jump out.
typedef const uint8_t *(*RigRead)(void *context, const char *path, size_t *length);

// A point of the world, or a pixel from the screen's top left corner.
typedef struct RigPoint {
  float x;
  float y;
} RigPoint;

// What is on screen, or in one pane of it.
typedef struct RigView {
  uint32_t struct_size;
  // Greater y is lower on the screen.
  bool y_down;
  // The point of the world in the middle.
  float x;
  float y;
  // How much of the world is seen, in world units.
  float width;
  float height;
  // How far the camera is turned, in radians from the world's +x towards its +y.
  float rotation;
  // The size in pixels of what it fills: the frame's viewport, or its pane's.
  struct RigPoint screen;
  // What snapping to pixels took off the centre, in world units.
  struct RigPoint remainder;
  // The corners of the least upright rectangle of the world that holds the view. Use it to cull.
  struct RigPoint min;
  struct RigPoint max;
  // From the world to the whole screen's clip space, column by column.
  float matrix[16];
  // From the world to the whole screen's pixels: with these as a to f, a point is drawn at
  // (a x + c y + e, b x + d y + f).
  double transform[6];
} RigView;

// Something worth seeing, as it is on one frame. Zero is the default of every field.
typedef struct RigSubject {
  uint32_t struct_size;
  // Set on the one frame when it arrives somewhere without travelling there.
  bool teleported;
  // A velocity of zero is meant. Otherwise zero has the camera measure it.
  bool has_velocity;
  // A weight of zero is meant, and leaves it out of every shot. Otherwise zero stands for 1.
  bool has_weight;
  // Who it is, unless it has a `name`. It must stay the same from frame to frame.
  uint64_t id;
  // Its centre, in world units.
  float x;
  float y;
  // World units a second of game time.
  float velocity_x;
  float velocity_y;
  // All of it is kept on screen.
  float width;
  float height;
  // Room around it, on top of the shot's padding.
  float padding;
  // Its pull on a mean. When not everyone fits, the lightest are given up first.
  float weight;
  // How far along the course it is. The highest leads.
  float progress;
  // Seconds for which its place stays framed once it is gone.
  float linger;
  // What scripts call it, or null. Its id is then that of `rig_id_named`.
  const char *name;
  // Its tags, separated by spaces, or null.
  const char *tags;
  // Values for scripts, or null.
  const struct RigData *data;
} RigSubject;

// What a player has chosen in an options menu. Each field is from 0, which is the camera as it was
// designed, to 1. docs/comfort.md says what they do.
typedef struct RigComfort {
  uint32_t struct_size;
  // At 1 nothing shakes.
  float less_shake;
  // At 1 the view stays upright.
  float less_turning;
  // At 1 nothing sways.
  float less_sway;
  // At 1 a view that has zoomed out for its subjects waits 16 seconds to zoom back in.
  float less_zoom;
  // At 1 the view does not look ahead.
  float less_lookahead;
  // At 1 the view is twice as high and as wide, where the bounds allow.
  float wider_view;
} RigComfort;

// What the camera tells the game.
typedef struct RigEvent {
  uint32_t struct_size;
  enum RigEventKind kind;
  // Whom it concerns, if `has_subject`.
  uint64_t subject;
  // The kind as scripts name it, such as "zone_enter".
  const char *kind_name;
  const char *name;
  bool has_subject;
} RigEvent;

// How a camera stands after a step.
typedef struct RigFrame {
  uint32_t struct_size;
  // The view was cut, so reset motion blur and the like.
  bool was_cut;
  // The share of the viewport's height that each letterbox bar covers.
  float bars;
  // How far the picture has faded, from 0 to 1.
  float fade;
  // The real seconds that have been stepped.
  double time;
  size_t pane_count;
  size_t border_count;
  size_t event_count;
  // The shot that has the camera.
  const char *shot;
  // The zone that selected it, or null.
  const char *zone;
  // The sequence that is playing, or null.
  const char *sequence;
  // The corners of the part of the screen that has the picture. It is all of it, unless the policy
  // limits the aspect. Draw the rest black.
  struct RigPoint viewport_min;
  struct RigPoint viewport_max;
  // The whole screen's size in pixels.
  struct RigPoint screen;
} RigFrame;

// One part of the screen. Draw the world with its view, and show only what is inside its corners.
typedef struct RigPane {
  uint32_t struct_size;
  // It is one player's, and not everyone's.
  bool has_player;
  uint64_t player;
  // The corners of the rectangle that its view fills: the frame's viewport, unless the layout is fixed.
  struct RigPoint viewport_min;
  struct RigPoint viewport_max;
  // The convex part of the screen that is its own, clockwise. The panes tile the frame's viewport.
  struct RigPoint corners[8];
  size_t corner_count;
} RigPane;

// The line between two panes.
typedef struct RigBorder {
  uint32_t struct_size;
  // How many pixels apart the two panes draw one point. It grows from 0 as they part.
  float gap;
  // How many pixels wide to draw it, so that it fades in.
  float width;
  // Its ends, in pixels.
  struct RigPoint start;
  struct RigPoint end;
} RigBorder;

// How a policy stands.
typedef struct RigPolicyState {
  uint32_t struct_size;
  // The line that `error` is on, from 1, or else 0.
  uint32_t error_line;
  // How many times it has been reloaded.
  uint64_t reloads;
  // The error to keep on screen, or null: a broken save's, or else the first that a hook raised.
  const char *error;
} RigPolicyState;

// A part of the debug overlay. With `text` it is a label, from its top left corner. Otherwise one
// point is a disc, two are a line, and more are a filled convex polygon.
typedef struct RigShape {
  uint32_t struct_size;
  // Red, green, blue and opacity to draw it with.
  uint8_t color[4];
  // Pixels of the whole screen. They are valid until shapes are next found.
  const struct RigPoint *points;
  size_t point_count;
  // A label's text, or null.
  const char *text;
  // In pixels: a label's height, a disc's radius or a line's width.
  float size;
} RigShape;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why the last call that failed on this thread did so. It is valid until another fails there.
const char *rig_error_message(void);

// The line of the policy that was at fault in that call, from 1, or else 0.
uint32_t rig_error_line(void);

// Makes data with no values.
enum RigStatus rig_data_new(struct RigData **data);

void rig_data_free(struct RigData *data);

// Removes every value.
enum RigStatus rig_data_clear(struct RigData *data);

enum RigStatus rig_data_set_number(struct RigData *data, const char *name, double number);

enum RigStatus rig_data_set_text(struct RigData *data, const char *name, const char *text);

enum RigStatus rig_data_set_flag(struct RigData *data, const char *name, bool flag);

// Sets a value that stands for a subject.
enum RigStatus rig_data_set_id(struct RigData *data, const char *name, uint64_t id);

// How many values it has.
enum RigStatus rig_data_count(const struct RigData *data, size_t *count);

// Reads one value. They are in the order of their names.
enum RigStatus rig_data_entry(const struct RigData *data, size_t index, struct RigEntry *entry);

// Makes a loader that reads the disk and changes no tunable.
enum RigStatus rig_loader_new(struct RigLoader **loader);

// The policies that it loaded do not need it.
void rig_loader_free(struct RigLoader *loader);

// Gives a tunable this value. Loading fails if the policy has no such tunable.
enum RigStatus rig_loader_set_number(struct RigLoader *loader, const char *name, double number);

// The same, for a tunable that is text.
enum RigStatus rig_loader_set_text(struct RigLoader *loader, const char *name, const char *text);

// Holds a copy of a file. A loader that holds any never reads the disk.
enum RigStatus rig_loader_embed(struct RigLoader *loader,
                                const char *path,
                                const uint8_t *bytes,
                                size_t length);

// Has every file that is not embedded come from `read`, and none from the disk. It is called while
// a policy loads, and in a step if a hook requires a module, so `context` must outlive the policy.
enum RigStatus rig_loader_read_with(struct RigLoader *loader, RigRead read, void *context);

// The id of the subject with this name, as events and panes give it.
enum RigStatus rig_id_named(const char *name, uint64_t *id);

// The pixel at which a view draws a point of the world.
enum RigStatus rig_view_to_screen(const struct RigView *view, float x, float y, struct RigPoint *pixel);

// The point of the world that a view has under a pixel, such as the cursor.
enum RigStatus rig_view_to_world(const struct RigView *view, float x, float y, struct RigPoint *point);

// Makes a camera as `policy` says. With null, it fits everyone and keeps them on screen.
enum RigStatus rig_camera_new(const struct RigPolicy *policy, struct RigCamera **camera);

void rig_camera_free(struct RigCamera *camera);

// Adds a subject to the next step. Add each on every frame: one that is left out is gone.
enum RigStatus rig_camera_add_subject(struct RigCamera *camera, const struct RigSubject *subject);

// Drops the subjects that have been added since the last step.
enum RigStatus rig_camera_clear_subjects(struct RigCamera *camera);

// Solves a frame of `dt` real seconds, with the subjects added since the last. `policy` may be null.
// A number that cannot be used, or a hook that fails, raises an event and is no failure of this call.
enum RigStatus rig_camera_step(struct RigCamera *camera, struct RigPolicy *policy, double dt);

// Makes a copy as of the last step. To roll back, step the copy with the same policy, or restore it.
enum RigStatus rig_camera_clone(const struct RigCamera *camera, struct RigCamera **copy);

// Makes `camera` what a clone of `from` would be.
enum RigStatus rig_camera_restore(struct RigCamera *camera, const struct RigCamera *from);

// Gives the camera as JSON text, which opens in this and every later release.
enum RigStatus rig_camera_save(const struct RigCamera *camera, const char **text);

// Makes a camera from such text. Step it with the policy that it had.
enum RigStatus rig_camera_load(const char *text, struct RigCamera **camera);

// Eases to a player's settings, under any policy. Calling it on every frame is fine. A value that is
// out of range raises a bad_input event, and nothing changes.
enum RigStatus rig_camera_set_comfort(struct RigCamera *camera, const struct RigComfort *comfort);

// Tells the policy that something happened. `data` may be null.
enum RigStatus rig_camera_signal(struct RigCamera *camera, const char *name, const struct RigData *data);

// Sets the screen's size in pixels. Calling it on every frame is fine, and a side of 0 changes nothing.
enum RigStatus rig_camera_resize(struct RigCamera *camera, float width, float height);

// Holds everything where it is, or lets it go on. Keep stepping with the real `dt`.
enum RigStatus rig_camera_pause(struct RigCamera *camera, bool paused);

// Sets how many game seconds pass in a real one: 0 for hit-stop.
enum RigStatus rig_camera_set_time_scale(struct RigCamera *camera, double scale);

// For players who need reduced motion: 1 is all of it, and at 0 nothing shakes or turns.
enum RigStatus rig_camera_set_motion_scale(struct RigCamera *camera, float scale);

// Adds trauma, from 0 to 1.
enum RigStatus rig_camera_shake(struct RigCamera *camera, float trauma);

// Has the next step go straight to its goal.
enum RigStatus rig_camera_cut(struct RigCamera *camera);

// Says that the whole world has moved by this much.
enum RigStatus rig_camera_shift_origin(struct RigCamera *camera, float x, float y);

// Skips the sequence that is playing, if any.
enum RigStatus rig_camera_skip(struct RigCamera *camera);

// One of the last step's events. Its values replace those of `data`, unless that is null.
enum RigStatus rig_camera_event(const struct RigCamera *camera,
                                size_t index,
                                struct RigEvent *event,
                                struct RigData *data);

enum RigStatus rig_camera_frame(const struct RigCamera *camera, struct RigFrame *frame);

// For a game that draws between fixed steps. Until the next step, views, panes and borders are those
// that far, from 0 to 1, from the last step but one to the last.
enum RigStatus rig_camera_interpolate(struct RigCamera *camera, float fraction);

// The view to draw with, unless the screen is split.
enum RigStatus rig_camera_view(const struct RigCamera *camera, struct RigView *view);

// The last step's view without its shake, to aim with.
enum RigStatus rig_camera_steady_view(const struct RigCamera *camera, struct RigView *view);

// One of the frame's panes, and its view. There is always at least one.
enum RigStatus rig_camera_pane(const struct RigCamera *camera,
                               size_t index,
                               struct RigPane *pane,
                               struct RigView *view);

// The index of the pane under a pixel, such as the cursor. Outside the viewport it is 0.
enum RigStatus rig_camera_pane_at(const struct RigCamera *camera, float x, float y, size_t *index);

// The point of the world under a pixel, in whichever pane that is. It has no shake, so aim with it.
enum RigStatus rig_camera_aim(const struct RigCamera *camera, float x, float y, struct RigPoint *point);

enum RigStatus rig_camera_border(const struct RigCamera *camera, size_t index, struct RigBorder *border);

// Loads the policy at `path`. Its modules and levels are found beside it. `loader` may be null.
enum RigStatus rig_policy_load(const struct RigLoader *loader, const char *path, struct RigPolicy **policy);

// The same, and from then on each good save of its files takes over at the start of a step. A broken
// one raises one event and changes nothing. In a build without the `watch` feature it only loads.
enum RigStatus rig_policy_watch(const struct RigLoader *loader, const char *path, struct RigPolicy **policy);

// Opens the live link, so that `rig-viewer --attach` can show, tune and rewind the camera that
// `policy` steers. `name` is what the viewer calls the game. `assets` is the folder that the policy's
// path starts from, if its loader does not read the disk. Either may be null. In a build without the
// `link` feature it does nothing.
enum RigStatus rig_policy_link(struct RigPolicy *policy, const char *name, const char *assets);

void rig_policy_free(struct RigPolicy *policy);

// Has `policy` become `*next` while `camera` runs, as on a save. It frees `*next`, and sets it to null.
enum RigStatus rig_policy_reload(struct RigPolicy *policy, struct RigPolicy **next, struct RigCamera *camera);

// The same for a new level: the camera cuts, and nothing is left of the last one.
enum RigStatus rig_policy_start_level(struct RigPolicy *policy,
                                      struct RigPolicy **next,
                                      struct RigCamera *camera);

enum RigStatus rig_policy_state(const struct RigPolicy *policy, struct RigPolicyState *state);

// What looks wrong so far, a line each, such as a tag that no subject has had.
enum RigStatus rig_policy_warnings(const struct RigPolicy *policy, const char **text);

// Makes a recorder that keeps the last `seconds` of play, or with 0 all of it.
enum RigStatus rig_recorder_new(double seconds, struct RigRecorder **recorder);

void rig_recorder_free(struct RigRecorder *recorder);

// Records the camera's last step. Call it after every one.
enum RigStatus rig_recorder_record(struct RigRecorder *recorder, const struct RigCamera *camera);

// Writes the recording so far as a CSV file.
enum RigStatus rig_recorder_save(const struct RigRecorder *recorder, const char *path);

// Finds the debug overlay of the pane at `index`, for `rig_camera_shape` to give. `scale` enlarges
// its lines and letters, and is 1 unless the display is dense.
enum RigStatus rig_camera_find_shapes(struct RigCamera *camera, size_t index, float scale, size_t *count);

// One of the shapes that were found. Draw them in order, over the finished picture.
enum RigStatus rig_camera_shape(const struct RigCamera *camera, size_t index, struct RigShape *shape);

// How many times a pane needs the world drawn. It is 1 unless the world wraps and the seam is near.
enum RigStatus rig_camera_copy_count(const struct RigCamera *camera, size_t pane, size_t *count);

// The view to draw the world with for one of those times.
enum RigStatus rig_camera_copy(const struct RigCamera *camera,
                               size_t pane,
                               size_t index,
                               struct RigView *view);

// In a world that wraps, the copy of a point that is nearest to another, such as a view's centre.
enum RigStatus rig_camera_nearest(const struct RigCamera *camera,
                                  float x,
                                  float y,
                                  float to_x,
                                  float to_y,
                                  struct RigPoint *point);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RIG_H */
