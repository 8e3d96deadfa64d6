---@meta
-- Completion and hover help for Rig's scenarios, for the Lua language server. Nothing here is run.
-- luacheck: ignore 111 112 121 122 131 212 241

---A test of a camera. A file returns one, or a list of them.
---@param scenario rig.Scenario
---@return rig.MadeScenario
function rig.scenario(scenario) end

---What must hold, over the whole run unless it has `at`, `from` or `to`.
---@param expectation rig.Expectation
---@return rig.MadeExpectation
function rig.expect(expectation) end

---@class rig.MadeScenario

---@class rig.MadeExpectation

---@alias rig.Fps number|"uneven"|"trace"
---@alias rig.Who string|string[]|rig.Ids|true
---@alias rig.Limit number|rig.Limits
---@alias rig.Events rig.EventKind|rig.EventPattern|(rig.EventKind|rig.EventPattern)[]

---@alias rig.EventKind
---| "shot"
---| "zone_enter"
---| "zone_exit"
---| "trigger_enter"
---| "trigger_exit"
---| "lost"
---| "found"
---| "emit"
---| "bad_input"
---| "script_error"
---| "cut"
---| "blend_end"

---@class (exact) rig.Scenario
---@field api? 1 The version of these keys and calls.
---@field name? string Needed if the file has several. Default: the file's.
---@field policy string|rig.Policy A path from this file, a built-in name, or `rig.policy { ... }`.
---@field set? table<string, number|string> Values for the policy's tunables.
---@field fps? rig.Fps|rig.Fps[] It is played at each. Default: 60.
---@field screen? string|string[] It is played on each. Default: "1280x720".
---@field duration? number Seconds. Default: the trace's, or until nothing is left to happen.
---@field subjects? table<string, rig.Actor>|rig.Actor[] By id. A list is numbered from 1.
---@field trace? string A CSV of more subjects, and signals.
---@field flock? rig.Flock A shoal of more subjects.
---@field backdrop? string|rig.Backdrop An image to draw in place of the policy's level.
---@field sprites? table<string, string> Subjects' images, by id. Each is a row of square frames.
---@field script? fun(stage: rig.Stage) Plays the game's part, top to bottom.
---@field expect? rig.MadeExpectation|rig.MadeExpectation[]
---@field improve? string|string[] The metrics that `rig tune` is to improve.
---@field explore? rig.Exploration How the bots of `rig explore` play this scenario's policy.

---@class (exact) rig.Backdrop
---@field image string A PNG, JPEG or BMP, by its path from this file.
---@field area? rig.Rect What it is stretched over. Default: the policy's bounds.

---@class (exact) rig.Actor
---@field x? number Where it starts.
---@field y? number
---@field vx? number Its steady velocity from there.
---@field vy? number
---@field path? rig.Waypoint[] It moves linearly between these, and rests at either end.
---@field move? fun(t: number): rig.Moved Where it is, `t` seconds after it set out.
---@field tags? string|string[]
---@field radius? number
---@field width? number
---@field height? number
---@field padding? number
---@field weight? number
---@field progress? number
---@field linger? number Seconds for which its place stays framed once it is gone.
---@field data? rig.Data Values for the policy's hooks.

---@class (exact) rig.Waypoint
---@field t number Seconds after it set out.
---@field x? number Default: as in the waypoint before.
---@field y? number
---@field progress? number

---@class (exact) rig.Moved
---@field x? number Default: 0.
---@field y? number
---@field vx? number Default: measured from frame to frame.
---@field vy? number
---@field progress? number
---@field weight? number

---@class (exact) rig.Flock
---@field count integer How many fish: `fish1`, `fish2` and so on, tagged `fish`.
---@field area? rig.Rect Where they start. Default: 10 by 10 around the origin.
---@field tank? rig.Rect The walls. Default: none.
---@field obstacles? rig.Obstacle[]
---@field steer? fun(t: number): rig.Spot Adds a `leader`, and gives the way that it is to swim.
---@field repulsion_radius? number Default: 1.
---@field orientation_radius? number Default: 6.
---@field attraction_radius? number Default: 15.
---@field view_angle? number Radians. Default: 270 degrees.
---@field speed? number Default: 3.
---@field turn_rate? number Radians a second. Default: 40 degrees.
---@field noise? number Radians. Default: 0.05.
---@field leader_weight? number How many fish the leader counts as to the others. Default: 10.
---@field leader_turn_rate? number Radians a second. Default: 180 degrees.
---@field body_radius? number Default: 0.25.

---@class (exact) rig.Obstacle
---@field x number|number[] A disc's centre, or a rectangle's range.
---@field y number|number[]
---@field radius? number Makes it a disc.

---A player's comfort settings. Each is 1 if left out.
---@class (exact) rig.Comfort
---@field shake? number From 0 to 1.
---@field turning? number From 0 to 1.
---@field sway? number From 0 to 1.
---@field zoom? number Automatic zoom, from 0 to 1.
---@field lookahead? number From 0 to 1.
---@field view_scale? number From 1 to 2.

---@class (exact) rig.Expectation
---@field at? number Only the first frame at or after this time.
---@field from? number The start of the span, in seconds.
---@field to? number Its end.
---@field why? string Shown when it fails.
---@field tolerance? number How far off a number, a path or a view at rest may be.
---@field in_view? rig.Who These are wholly on screen. `true` is everyone.
---@field out_of_view? rig.Who None of these is wholly on screen.
---@field in_bounds? true No corner of the view passes the policy's bounds, or its room's.
---@field shot? string
---@field zone? string|false
---@field sequence? string|false
---@field x? rig.Limit The view's centre.
---@field y? rig.Limit
---@field width? rig.Limit
---@field height? rig.Limit
---@field rotation? rig.Limit
---@field events? rig.Events These come in this order. Others may come between.
---@field no_events? rig.Events None of these comes.
---@field settles_within? number The view is at rest this many seconds into the span.
---@field same_at_any_fps? true The path is that at 240 fps.
---@field matches? string The path is that in this file, which `rig test --update` writes.
---@field no_faults? string|true|rig.Faults Nothing that `rig explore` would report, for players of this tag.
---@field that? fun(frame: rig.Frame): boolean, string? True on every frame, or false and a reason.
---@field time_off_screen? rig.Limit Seconds.
---@field frames_out_of_bounds? rig.Limit
---@field smallest_margin? rig.Limit View-heights.
---@field dead_space? rig.Limit A share of the screen.
---@field peak_speed? rig.Limit View-heights a second.
---@field rms_speed? rig.Limit
---@field peak_acceleration? rig.Limit View-heights a second squared.
---@field rms_acceleration? rig.Limit
---@field peak_jerk? rig.Limit View-heights a second cubed.
---@field rms_jerk? rig.Limit
---@field zoom_reversals? rig.Limit
---@field zoom_travel? rig.Limit Doublings of the height.
---@field bob? rig.Limit View-heights a second.
---@field share_at_rest? rig.Limit A share of the time.
---@field seconds_ahead? rig.Limit Seconds of travel that are on screen ahead of a subject.

---@class (exact) rig.Faults
---@field tag string|true The players'. `true` is everyone.
---@field allow? string|string[] Faults that are meant, such as "lost" or "lost in pit".

---@class (exact) rig.Exploration
---@field body? "platformer"|"topdown"|"racer"
---@field speed? number World units a second.
---@field jump_height? number
---@field jump_time? number Seconds to the top of a jump.
---@field fall_speed? number
---@field dash_speed? number 0 is no dash.
---@field turn_rate? number A car's, in radians a second.
---@field width? number
---@field height? number
---@field tag? string What makes a subject a player.
---@field players? integer
---@field apart? number The furthest that the game lets two players part.
---@field area? rig.Rect Where they can go.
---@field solid? string|string[] The layers of the level that stop them.
---@field signals? string|string[] Those to send. Default: all that the policy or its scenarios use.
---@field screen? string|string[] Default: 4:3 to 32:9, and portrait.
---@field allow? string|string[] Faults that are meant, such as "lost" or "lost in pit".

---@class (exact) rig.Limits
---@field min? number
---@field max? number

---@class (exact) rig.Ids
---@field ids rig.Id[]

---@class (exact) rig.EventPattern
---@field event rig.EventKind
---@field name? string
---@field subject? rig.Id

---@class (exact) rig.Frame
---@field time number
---@field view rig.SeenView
---@field goal rig.SeenView Where the view would come to rest if everyone stood still.
---@field shot string
---@field zone? string
---@field sequence? string
---@field limit? "bounds"|"max_height"|"min_height"|"keep" The strongest limit that bound the view.
---@field bars number The share of the screen's height under each letterbox bar.
---@field fade number From 0 for a clear picture to 1.
---@field panes rig.SeenPane[] One view, or in a split screen one for each player: numbers, then names.
---@field subjects table<rig.Id, rig.SeenSubject>
---@field events rig.EventPattern[]

---@class (exact) rig.SeenView: rig.View
---@field remainder { x: number, y: number } What snapping to pixels took off the centre, in world units.

---@class (exact) rig.SeenPane: rig.SeenView
---@field player? rig.Id Whose pane it is, unless it is everyone's.
---@field polygon { x: number, y: number }[] Its corners, in pixels from the screen's top left.

---@class (exact) rig.SeenSubject
---@field id rig.Id
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field in_view boolean

---@class (exact) rig.Stage
local Stage = {}

---@param seconds number
function Stage:wait(seconds) end

---Waits for a frame of which this is true.
---@param condition fun(frame: rig.Frame): boolean
function Stage:wait_until(condition) end

---@param id rig.Id
---@param subject rig.Actor
function Stage:spawn(id, subject) end

---Changes a subject's values, or sets it on a new way.
---@param id rig.Id
---@param changes rig.Actor
function Stage:set(id, changes) end

---Puts a subject somewhere without its travelling there. It carries on from that place.
---@param id rig.Id
---@param to rig.Spot
function Stage:teleport(id, to) end

---@param id rig.Id
function Stage:remove(id) end

---@param name string
---@param data? rig.Data
function Stage:signal(name, data) end

---Puts the view on its goal at once.
function Stage:cut() end

---@param screen string Such as "720x1280".
function Stage:resize(screen) end

---Moves the whole world, subjects and all.
---@param by rig.Spot
function Stage:shift_origin(by) end

---Sets the game seconds in each real second. Subjects move on game time.
---@param scale number
function Stage:set_time_scale(scale) end

---Gives the rig a player's comfort settings, as an options menu would.
---@param comfort rig.Comfort
function Stage:set_comfort(comfort) end

---Pauses the game and its rig, or lets them go on. The script's own waits still pass.
---@param paused boolean
function Stage:pause(paused) end

---@return rig.Frame
function Stage:frame() end

---Checks this moment, or a span that is measured from it. It does not wait.
---@param expectation rig.Expectation
function Stage:expect(expectation) end
