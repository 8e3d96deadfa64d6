// Walk a dog round a park, in a terminal. From the repository's root:
//
//   crates/rig-c/pack target/c
//   cc examples/c/main.c -I target/c/include target/c/lib/librig_c.a -lm -o target/park
//   target/park [--frames N]

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "rig.h"

// A character is two pixels high.
enum { COLUMNS = 78, ROWS = 21, ESCAPE = 27, CONTROL_C = 3 };
static const float DT = 1.0f / 60, SPEED = 12;

typedef struct {
  RigPoint walker, heading, dog;
  float time;
} Game;

static struct termios terminal;

static void check(RigStatus status) {
  if (status == RIG_STATUS_OK) return;
  fprintf(stderr, "%s\n", rig_error_message());
  exit(1);
}

static void restore_terminal(void) {
  tcsetattr(STDIN_FILENO, TCSANOW, &terminal);
}

// Keys then arrive at once, unseen, and reading never waits.
static void open_terminal(void) {
  if (tcgetattr(STDIN_FILENO, &terminal) != 0) {
    fputs("This needs a terminal, or --frames N.\n", stderr);
    exit(2);
  }
  struct termios raw = terminal;
  raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
  raw.c_cc[VMIN] = raw.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  atexit(restore_terminal);
}

static void advance(Game *game, char key) {
  if (key && strchr("wasdx", key)) {
    game->heading = (RigPoint){(float)((key == 'd') - (key == 'a')), (float)((key == 'w') - (key == 's'))};
  }
  game->time += DT;
  game->walker.x = fminf(fmaxf(game->walker.x + game->heading.x * SPEED * DT, -57), 57);
  game->walker.y = fminf(fmaxf(game->walker.y + game->heading.y * SPEED * DT, -27), 27);
  game->dog = (RigPoint){4 + 45 * sinf(game->time / 4), 20 * sinf(game->time / 3)};
}

static void step_camera(RigCamera *camera, RigPolicy *policy, const Game *game, char key) {
  if (key == ' ') {
    RigData *stamp;
    check(rig_data_new(&stamp));
    check(rig_data_set_number(stamp, "force", 0.9));
    check(rig_camera_signal(camera, "stamp", stamp));
    rig_data_free(stamp);
  }
  RigPoint places[] = {game->walker, game->dog};
  for (int n = 0; n < 2; n++) {
    RigSubject subject = {
        .struct_size = sizeof subject, .id = n + 1, .x = places[n].x, .y = places[n].y, .tags = "player"};
    check(rig_camera_add_subject(camera, &subject));
  }
  check(rig_camera_step(camera, policy, DT));
}

// Fills `view` for the pane under a pixel, and returns its index.
static size_t view_under(const RigCamera *camera, RigPoint pixel, RigView *view) {
  size_t index;
  RigPane pane = {.struct_size = sizeof pane};
  *view = (RigView){.struct_size = sizeof *view};
  check(rig_camera_pane_at(camera, pixel.x, pixel.y, &index));
  check(rig_camera_pane(camera, index, &pane, view));
  return index;
}

static char ground(RigPoint at) {
  if (fabsf(at.x) > 58.5f || fabsf(at.y) > 28.5f) return '#';
  float height = sinf(at.x / 5) + cosf(at.y / 3 + at.x / 11);
  return height < -1.3f ? '~' : height > 1.5f ? '^' : height > 0.7f ? '.' : ' ';
}

// Draws `mark` in each pane that shows `at`, and returns whether any does.
static bool draw_mark(char screen[ROWS][COLUMNS], const RigCamera *camera, RigPoint at, char mark) {
  bool is_shown = false;
  RigFrame frame = {.struct_size = sizeof frame};
  check(rig_camera_frame(camera, &frame));
  for (size_t index = 0; index < frame.pane_count; index++) {
    RigPane pane = {.struct_size = sizeof pane};
    RigView view = {.struct_size = sizeof view};
    RigPoint pixel;
    check(rig_camera_pane(camera, index, &pane, &view));
    check(rig_view_to_screen(&view, at.x, at.y, &pixel));
    bool is_on_screen = pixel.x >= 0 && pixel.x < COLUMNS && pixel.y >= 0 && pixel.y < 2 * ROWS;
    if (is_on_screen && view_under(camera, pixel, &view) == index) {
      screen[(int)pixel.y / 2][(int)pixel.x] = mark;
      is_shown = true;
    }
  }
  return is_shown;
}

static void draw_park(char screen[ROWS][COLUMNS], const RigCamera *camera) {
  for (int row = 0; row < ROWS; row++) {
    for (int column = 0; column < COLUMNS; column++) {
      RigPoint pixel = {column + 0.5f, 2.0f * row + 1}, at;
      RigView view;
      view_under(camera, pixel, &view);
      check(rig_view_to_world(&view, pixel.x, pixel.y, &at));
      screen[row][column] = ground(at);
    }
  }
  RigFrame frame = {.struct_size = sizeof frame};
  check(rig_camera_frame(camera, &frame));
  for (size_t index = 0; index < frame.border_count; index++) {
    RigBorder border = {.struct_size = sizeof border};
    check(rig_camera_border(camera, index, &border));
    for (float along = 0.002f; along < 1 && border.gap > 1; along += 0.004f) {
      float x = border.start.x + along * (border.end.x - border.start.x);
      float y = border.start.y + along * (border.end.y - border.start.y);
      screen[(int)fminf(y / 2, ROWS - 1)][(int)fminf(x, COLUMNS - 1)] = '%';
    }
  }
}

int main(int count, char **words) {
  int frames = count == 3 && strcmp(words[1], "--frames") == 0 ? atoi(words[2]) : 0;
  if (count > 1 && frames < 1) return fputs("usage: park [--frames N]\n", stderr), 2;

  RigPolicy *policy;
  RigCamera *camera;
  // Valgrind would count the watcher's threads, which may outlast the program.
  check((frames ? rig_policy_load : rig_policy_watch)(NULL, "examples/c/camera.lua", &policy));
  check(rig_camera_new(policy, &camera));
  check(rig_camera_resize(camera, COLUMNS, 2 * ROWS));
  if (!frames) open_terminal();

  Game game = {0};
  const char *fault = NULL;
  for (int frame = 1; !fault && (!frames || frame <= frames); frame++) {
    char key = frames && frame % 60 == 0 ? "a ws d"[frame / 60 % 6] : 0;
    if (!frames && read(STDIN_FILENO, &key, 1) == 1 && (key == 'q' || key == CONTROL_C)) break;
    advance(&game, key);
    step_camera(camera, policy, &game, key);

    char screen[ROWS][COLUMNS];
    bool is_printed = !frames || frame == frames;
    if (is_printed) draw_park(screen, camera);
    bool shows_dog = draw_mark(screen, camera, game.dog, 'd');
    bool shows_walker = draw_mark(screen, camera, game.walker, '@');
    RigPolicyState state = {.struct_size = sizeof state};
    check(rig_policy_state(policy, &state));
    if (frames) fault = shows_dog && shows_walker ? state.error : "a player is off screen";
    if (!is_printed) continue;

    if (!frames) printf("%c[H%c[J", ESCAPE, ESCAPE);
    for (int row = 0; row < ROWS; row++) printf("%.*s\n", COLUMNS, screen[row]);
    puts(state.error ? state.error : "WASD walk, X stop, space stamp, Q quit. Edit examples/c/camera.lua.");
    if (!frames) usleep((useconds_t)(DT * 1e6));
  }
  if (fault) fprintf(stderr, "error: at %.2f s: %s\n", game.time, fault);
  rig_camera_free(camera);
  rig_policy_free(policy);
  return fault != NULL;
}
