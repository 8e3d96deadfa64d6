---@meta
-- Completion and hover help for Rig's policies, for the Lua language server. Nothing here is run.
-- Units are world units, seconds and radians.
-- luacheck: ignore 111 112 121 122 131 212 241

---@class rig
rig = {}

---Marks the table that the file returns: `return rig.policy { shots = { main = {} } }`.
---@param policy rig.Policy
---@return rig.Policy
function rig.policy(policy) end

---A plain number, or a text, that can be changed from outside, as with `rig run --set name=value`.
---Call it as the file loads.
---@param name string
---@param default number
---@param options? rig.Tunable
---@return number
---@overload fun(name: string, default: string): string
function rig.tunable(name, default, options) end

---The zones, bounds and objects of a Tiled map or world, or an LDtk project. Call it as the file loads.
---@param path string Relative to the policy.
---@param options? rig.Level
---@return rig.Zone[]|{ bounds: rig.Rect?, objects: table<integer|string, rig.LevelObject> }
function rig.level(path, options) end

-- Common forms.

---A subject's name if it has one, otherwise its number.
---@alias rig.Id integer|string

---A flat table of named values.
---@alias rig.Data table<string, any>

---A tag, a list of tags of which any will do, or `{ ids = { ... } }`.
---@alias rig.Selection string|string[]|rig.Select

---`{ x = 1, y = 2 }` or `{ 1, 2 }`.
---@alias rig.Spot rig.Axes|number[]

---Anything drawn in a level. It has an `area`, or else `points`.
---@class rig.LevelObject
---@field name string Its name in the editor, or one made from its id.
---@field class? string Its Tiled class or LDtk entity identifier.
---@field layer? string Its layer's name.
---@field x number Its origin or pivot.
---@field y number Its origin or pivot.
---@field properties table Its custom properties, nested as in the editor.
---@field area? rig.Area Its outline.
---@field points? rig.Spot[] A line's corners, or its position alone.

---@alias rig.ZoneHook fun(cam: rig.Cam, subject: rig.Subject, carrier: rig.Subject?, zone: string)

-- What hooks see.

---Valid only during the call: store its id.
---@class (exact) rig.Subject
---@field id rig.Id Its name if it has one, otherwise its number.
---@field x number Its centre, in world units.
---@field y number Its centre, in world units.
---@field vx number World units a second.
---@field vy number World units a second.
---@field weight number As the game gave it.
---@field progress number How far along the course it is. The highest leads.
---@field width number World units.
---@field height number World units.
---@field data rig.Data The game's named values.
local Subject = {}

---Whether it has that tag.
---@param tag string
---@return boolean
function Subject:has(tag) end

---@class (exact) rig.View
---@field x number Its centre, in world units.
---@field y number Its centre, in world units.
---@field width number World units.
---@field height number World units.
---@field rotation number Radians.

---Queries answer at once. Commands apply when the hook returns, and are dropped if it fails.
---@class (exact) rig.Cam
---@field view rig.View The last view solved, without its shake. On a split screen, the first pane's.
---@field time number The real seconds stepped, this frame included, without pauses.
---@field time_scale number Game seconds in a real one: 0 in hit-stop.
---@field shot string The shot that has the camera, or that it is blending to. In a split, the first pane's.
---@field zone string? The zone that selected that shot.
---@field sequence string? The sequence that is playing.
---@field bars number The share of the screen's height under each letterbox bar.
---@field fade number From 0 for a clear picture to 1.
---@field blend number How far the blend to a shot has got, or 1 if there is none.
---@field state table The policy's own values. It survives a reload.
local Cam = {}

---A fresh list of the subjects that exist.
---@param tag? rig.Selection Default everyone.
---@return rig.Subject[]
function Cam:subjects(tag) end

---That subject, if it exists.
---@param id rig.Id
---@return rig.Subject?
function Cam:subject(id) end

---Those within a rectangle of the screen. On a split screen, a player is measured in their own pane.
---@param size number|rig.Sides From the screen's centre, where 1 is the edge.
---@param tag? rig.Selection Default everyone.
---@return rig.Subject[]
function Cam:inside(size, tag) end

---Those beyond a rectangle of the screen. On a split screen, a player is measured in their own pane.
---@param size number|rig.Sides From the screen's centre, where 1 is the edge.
---@param tag? rig.Selection Default everyone.
---@return rig.Subject[]
function Cam:outside(size, tag) end

---A zone's `data`, to read. It is empty for `nil`, and for a name that has none.
---@param name string?
---@return table
function Cam:zone_data(name) end

-- Commands.

---Changes the base shot.
---@param shot string
---@param options? rig.Use
function Cam:use(shot, options) end

---Overrides settings in every shot until `cam:release`. They merge by key, but a new `by` or
---`height` replaces its table.
---@param settings rig.Shot
---@param options? number|rig.Blend Default: at once.
function Cam:set(settings, options) end

---Ends the overrides of some settings, or of all.
---@param settings? rig.Setting|rig.Setting[]
---@param options? number|rig.Blend Default: at once.
---@overload fun(self: rig.Cam, options: rig.Blend)
function Cam:release(settings, options) end

---Adds a point that every shot frames, or moves the one of that name.
---@param name string
---@param point rig.Point
function Cam:add_point(name, point) end

---Lets that point fade out, if there is one.
---@param name string
function Cam:remove_point(name) end

---Moves the edge of the level. `{}` removes it.
---@param bounds rig.Bounds|rig.Rect
function Cam:set_bounds(bounds) end

---Changes how the screen is shared. With nothing, it stops sharing it.
---@param split? rig.Split
function Cam:set_split(split) end

---Puts the view on its goal at once, and raises a `cut` event.
function Cam:cut() end

---Raises an `emit` event for the game.
---@param name string
---@param data? rig.Data Numbers, strings, booleans and ids. `subject` is also the event's subject.
function Cam:emit(name, data) end

---Adds a zone, or replaces the one of that name.
---@param zone rig.Zone
function Cam:add_zone(zone) end

---Removes that zone, if there is one. Those in it exit.
---@param name string
function Cam:remove_zone(name) end

---Switches a zone on or off.
---@param name string
---@param enabled? boolean Default true.
function Cam:enable_zone(name, enabled) end

---Holds a shot or a zone until `cam:unlock`, whatever the zones say.
---@param target? string|rig.Lock A shot, or `{ zone = name }`. Default: what is in play.
---@param options? rig.Use
function Cam:lock(target, options) end

---Gives the choice of shot back to the zones.
---@param options? rig.Use
function Cam:unlock(options) end

---Adds trauma, up to 1 in all. The view shakes by its square.
---@param shake number|string Trauma for the policy's `shake`, or a shake's name, such as `"hit"`.
---@param trauma? number After a name. It is 1 if left out.
function Cam:shake(shake, trauma) end

---Kicks the view in one direction.
---@param options rig.Impulse
function Cam:impulse(options) end

---Reduces shakes and slows turns, for players who need reduced motion. At 0 the view stays upright.
---@param scale number From 0 to 1.
function Cam:set_motion_scale(scale) end

---Starts one of the `sequences`, in place of any that is playing.
---@param name string
---@param data? any Handed to the sequence. Default `{}`.
function Cam:play(name, data) end

---Drops the rest of the sequence.
---@param options? rig.Use
function Cam:stop(options) end

---Runs the rest of the sequence at once: its emits and commands still happen.
---@param options? rig.Use
function Cam:skip(options) end

-- Moves and waits.

---In a sequence: moves to a point or a subject.
---@param options rig.MoveTo
function Cam:move_to(options) end

---In a sequence: cuts to a point or a subject.
---@param options rig.CutTo
function Cam:cut_to(options) end

---In a sequence: blends to one of the shots.
---@param shot string
---@param options? rig.Follow
function Cam:follow(shot, options) end

---In a sequence: travels a smooth curve from where the view is.
---@param options rig.Travel
function Cam:travel(options) end

---In a sequence: zooms, looking at the same thing.
---@param options rig.ZoomTo
function Cam:zoom_to(options) end

---In a sequence: turns, looking at the same thing. The angle is not shortened, so it can be a spin.
---@param options rig.RotateTo
function Cam:rotate_to(options) end

---In a sequence: moves the bars that the game draws.
---@param options rig.Letterbox
function Cam:letterbox(options) end

---In a sequence: moves the fade that the game draws.
---@param options rig.FadeTo
function Cam:fade_to(options) end

---In a sequence: blends back to play at its own pace.
---@param options? rig.HandBack
function Cam:hand_back(options) end

---In a sequence: waits.
---@param seconds number Real seconds.
function Cam:wait(seconds) end

---In a sequence: waits for one of the game's signals.
---@param signal string
---@param options? rig.Wait
---@return rig.Data? data The signal's data, or nil if the time ran out.
function Cam:wait_for(signal, options) end

---In a sequence: waits until a condition holds. It is tested at once and on each frame.
---@param condition fun(cam: rig.Cam): any
---@param options? rig.Wait
---@return boolean held False if the time ran out.
function Cam:wait_until(condition, options) end

-- The rest is generated from the keys that Rig reads.
-- luacheck: no max comment line length

---@alias rig.YAxis
---| "up" # y grows towards the top of the screen.
---| "down" # y grows towards the bottom, as in level editors.

---@alias rig.Oversize
---| "shrink" # The view shrinks until it fits.
---| "center" # It keeps its size, and shows what lies beyond.

---@alias rig.Teleport
---| "carry" # The view goes with them on that frame, and they keep their place on screen.
---| "cut" # It cuts to its goal.
---| "glide" # It travels there.

---@alias rig.BetweenZones
---| "base" # The base shot returns.
---| "hold" # The last zone's shot stays.

---@alias rig.Clock
---| "real" # Hit-stop and slow motion leave it moving.
---| "game" # Hit-stop freezes it, and slow motion slows it.

---@alias rig.LookAxes
---| "world" # The world's, however the view is turned.
---| "screen" # The screen's, which turn with the view.

---@alias rig.Needs
---| "any" # One watched subject inside is enough.
---| "all" # Every watched subject must be inside.

---@alias rig.Layout
---| "dynamic" # One view while the players can share one, and parted between them when they cannot.
---| "columns" # Side by side.
---| "rows" # One above another.
---| "grid" # Two side by side, three as one above two, four in quarters.

---@alias rig.Ease
---| "linear" # A steady pace.
---| "in" # Slow at the start.
---| "out" # Slow at the end.
---| "in_out" # Slow at both ends.
---| "in_back" # Draws back before it sets off.
---| "out_back" # Overshoots, and comes back.
---| "in_out_back" # Draws back, and overshoots.

---@alias rig.AimBy
---| "box" # The middle of the padded box around the subjects.
---| "mean" # Their mean position, by weight.
---| "rank" # A mean that favours those with the most `progress`.
---| "zone" # The middle of the zone that selected the shot.

---@alias rig.ZoomBy
---| "fit" # Shows the padded box around the aim.
---| "triggers" # Out while anyone is near the edge, in while all are near the middle.
---| "zone" # Shows all of the zone that selected the shot.
---| "cell" # Shows all of a cell of the shot's grid.

---@alias rig.SmoothBy
---| "spring" # Starts and stops gently.
---| "lerp" # Starts at full speed.
---| "average" # The mean of the goal over a window. It arrives exactly.

---@alias rig.Setting
---| "subjects"
---| "points"
---| "aim"
---| "zoom"
---| "padding"
---| "hud"
---| "smooth"
---| "lookahead"
---| "keep"
---| "weight"
---| "offset"
---| "dead_zone"
---| "recenter"
---| "scroll"
---| "attractors"
---| "rail"
---| "grid"
---| "empty"
---| "rotation"
---| "bounds"
---| "soft_stop"
---| "sway"
---| "blend"
---| "clock"

---@class (exact) rig.Policy
---@field api? 1 The version of these keys and calls. A release refuses a later one than it has. Default: `1`.
---@field y_axis? rig.YAxis Which way the world's y points. `top` and `bottom` always mean the screen's. Default: `"up"`.
---@field unit? number What multiplies every default length: 16 suits a game in pixels. Above 0. Default: `1`.
---@field bounds? rig.Bounds|rig.Rect The edge of the level. Nothing past it is shown.
---@field wrap? rig.Wrap The axes on which the world repeats. Default: none.
---@field oversize? rig.Oversize What a view larger than its bounds does. `"center"` shows what lies beyond. Default: `"shrink"`.
---@field teleport? rig.Teleport What the view does when everyone whom it frames teleports out of it. Default: `"carry"`.
---@field fade? number The time over which a subject that joins or leaves is taken in or let go. In seconds. 0 or more. Default: `0.5`.
---@field blend? number|rig.Blend How the camera changes shot. Default: `0.5`.
---@field start? string The first shot. It is required when there is more than one.
---@field shots table<string, rig.Shot> Ways to turn subjects into a view.
---@field blends? rig.Pair[] How the camera changes from one particular shot to another.
---@field zones? (rig.Zone|rig.Zone[])[] Areas of the world that select a shot. An item may be a list of zones itself, as a level is.
---@field between_zones? rig.BetweenZones What has the camera outside every zone: the base shot, or the last zone's. Default: `"base"`.
---@field sequences? table<string, rig.Sequence|fun(cam: rig.Cam, data: any)> Cinematics for `cam:play`.
---@field shake? rig.Shake How the view shakes. Default: see there.
---@field shakes? table<string, rig.NamedShake> Shakes for `cam:shake(name)`, besides those that are built in.
---@field aspect? number|rig.Aspect Limits the picture's width divided by its height. A screen of another shape has bars. Default: any.
---@field pixels? rig.Pixels Keeps pixel art crisp. Default: off.
---@field split? rig.Split Shares the screen between up to four players. Default: off.
---@field triggers? rig.Trigger[] Rectangles fixed to the screen that report who crosses them.
---@field on? table<string, fun(cam: rig.Cam, data: rig.Data)> What to do on each of the game's signals. `data` is always a table. Other signals are ignored, but one that is a single typo from a handler's name raises `bad_input` once.
---@field update? fun(cam: rig.Cam, dt: number) Called on every frame with its real seconds, except in a pause.

---@class (exact) rig.Bounds: rig.Rect
---@field points? rig.Spot[] Makes it a polygon with these corners. It may be concave.
---@field boxed? boolean Has no effect here. It is allowed so that a zone's area can be the bounds.

---@class (exact) rig.Rect
---@field x? number[] Such as `{0, 100}`. `math.huge` opens one end. Default: open.
---@field y? number[] Such as `{-20, 20}`. `math.huge` opens one end. Default: open.

---@class (exact) rig.Wrap
---@field x? number[] Such as `{0, 200}`: these two values of x are one place. Default: none.
---@field y? number[] The same for y. Default: none.

---@class (exact) rig.Blend
---@field over? number How long it takes. 0 is a cut. It is required without a `speed`. In seconds. 0 or more.
---@field speed? number Its mean speed, in place of `over`. In world units a second. Above 0.
---@field ease? rig.Ease|number[] How it gets there. Each starts and ends at rest. Default: `"in_out"`.

---@class (exact) rig.Shot
---@field subjects? rig.Selection Whom it frames. Default: everyone.
---@field points? rig.Point[] Fixed places that it frames too.
---@field aim? rig.AimBy|rig.Aim Where it looks. Default: `"box"`.
---@field zoom? rig.Zoom How much it shows. Default: a fit.
---@field padding? number|rig.Sides Room around the subjects. In world units. Default: `2`.
---@field hud? number|rig.Sides The fractions of the screen that the game draws over. A letterbox bar counts where it covers more. One that grows starts to count at half a screen a second. Default: `0`.
---@field smooth? number|rig.Smooth How it closes on its goal. Default: a spring.
---@field lookahead? number|rig.Lookahead How far it looks ahead of its subjects. Default: `0`.
---@field keep? boolean|string|string[]|rig.Keep Whom it promises to keep on screen. `true` is its subjects. Default: `true`.
---@field weight? fun(cam: rig.Cam, subject: rig.Subject): number Returns what multiplies the subject's weight. 0 leaves it out.
---@field offset? fun(cam: rig.Cam, subject: rig.Subject): any, number? Returns `x, y`, `{ x =, y = }` or nothing: a second framed point, measured from the subject and never kept. A sudden change is eased in over the policy's `fade`.
---@field dead_zone? number|rig.Sides How far the aim may stray before the view follows, from the screen's centre, where 1 is the edge. The view never goes towards a side of `math.huge`. Default: `0`.
---@field recenter? number|rig.Recenter How the view drifts back within its dead zone. Default: no drift.
---@field scroll? rig.Axes How fast the view moves by itself, in game time. On an axis that scrolls, subjects move the view only through a dead zone or `keep`. In world units a second.
---@field attractors? rig.Attractor[] Places that draw the aim and the zoom.
---@field rail? rig.Spot[]|rig.Rail The aim stays on the line or the curve through these two or more points. An empty list is no rail.
---@field grid? rig.Grid Cells. It aims at the middle of the one that the subjects are in.
---@field empty? string The shot to use while this one has no subjects. Those whom a `weight` function leaves out still count. Default: hold still.
---@field rotation? number|rig.Rotation From the world's +x towards its +y, or a table of what to follow. The view turns the short way round. In radians. Default: `0`.
---@field bounds? rig.Rect|"zone" Its own bounds. `"zone"` stays inside its zone. They hold once the blend to the shot has ended.
---@field soft_stop? number The distance before a wall over which the view eases to a stop. In world units. 0 or more. Default: `0`.
---@field sway? number|rig.Sway How the view wanders, as if held by hand. Default: `0`.
---@field blend? number|rig.Blend How the camera changes to this shot. Default: the policy's.
---@field clock? rig.Clock `"game"` is slowed and frozen with the game. Default: `"real"`.

---@class (exact) rig.Select
---@field ids rig.Id[] The subjects with these ids.

---It is framed like a subject, and never kept.
---@class (exact) rig.Point
---@field x number Where it is. In world units.
---@field y number Where it is. In world units.
---@field radius? number Room around it that is framed too. In world units. 0 or more. Default: `0`.
---@field weight? number Its pull on a mean. 0 or more. Default: `1`.

---@class (exact) rig.Aim
---@field by? rig.AimBy How it finds its point. Default: `"box"`.
---@field leader? number With `"rank"`. What multiplies the weight of first place. Above 0. Default: `2`.
---@field x? number Locks x to this. With `y` and no `by`, it is a fixed point. In world units.
---@field y? number Locks y to this. With `x` and no `by`, it is a fixed point. In world units.
---@field follow? number With `"zone"`. The share of the way from the zone to the subjects. A fixed point takes it too. From 0 to 1. Default: `0`.

---@class (exact) rig.Zoom
---@field height? number Fixes the view's height. It takes no other key. In world units.
---@field by? rig.ZoomBy How it finds its height. Default: `"fit"`.
---@field min_height? number The closest zoom. In world units. Above 0. Default: `10`.
---@field min_width? number The closest zoom as a width, for narrow screens. In world units. 0 or more. Default: `0`.
---@field max_height? number The furthest zoom. Subjects that do not fit are given up. In world units. Above 0.
---@field max_width? number The furthest zoom as a width, for wide screens. It outranks `min_height`, and is reported as the limit `max_height`. In world units. Above 0.
---@field out_beyond? number With `"triggers"`. The outer rectangle, where 1 is the screen's edge. At a wall, both are measured from where the view would be without it. Above 0. Default: `0.7`.
---@field in_within? number With `"triggers"`. The inner rectangle. Above 0. Default: `0.35`.
---@field out_rate? number With `"triggers"`. How fast the height grows. In view-heights a second. Above 0. Default: `1.5`.
---@field in_rate? number With `"triggers"`. How fast it shrinks. In view-heights a second. Above 0. Default: `0.5`.
---@field hold? number How long a height is held before zooming in from it. A height that the brake needed to keep someone is held too. In seconds. 0 or more. Default: `0`.
---@field per_speed? number With `"fit"` or `"zone"`. Height added for each unit a second of the subjects' speed. It is smoothed as the look-ahead is. 0 or more. Default: `0`.

---@class (exact) rig.Sides
---@field left? number The screen's left.
---@field right? number The screen's right.
---@field top? number The screen's top, whichever way y points.
---@field bottom? number The screen's bottom, whichever way y points.
---@field x? number Both left and right.
---@field y? number Both top and bottom.

---A half-life is the seconds that it takes to close half of a sudden gap. More is calmer, and later.
---@class (exact) rig.Smooth
---@field by? rig.SmoothBy `"spring"` starts and stops gently, `"lerp"` starts at full speed, and `"average"` arrives exactly. Default: `"spring"`.
---@field pan? number|rig.Ways With `"spring"` or `"lerp"`. The half-life of the position. In seconds. Default: `0.15`.
---@field zoom? number|rig.SmoothZoom With `"spring"` or `"lerp"`. The half-life of the height. Turning uses `outward`. In seconds. Default: `0.3`.
---@field window? number With `"average"`. The time that is averaged over. In seconds. 0 or more. Default: `1 / 6`.
---@field max_speed? number The fastest pan. In world units a second. Above 0.
---@field max_acceleration? number The hardest that the pan speeds up or brakes. In world units a second squared. Above 0.

---@class (exact) rig.Ways
---@field x? number Across. In seconds. 0 or more.
---@field y? number Both up and down. In seconds. 0 or more.
---@field up? number Towards the top of an upright screen, whichever way y points. In seconds. 0 or more. Default: as y.
---@field down? number Towards its bottom. In seconds. 0 or more. Default: as y.

---@class (exact) rig.SmoothZoom
---@field outward? number The half-life of zooming out, and of turning. In seconds. 0 or more. Default: `0.3`.
---@field inward? number The half-life of zooming in. In seconds. 0 or more. Default: `0.3`.

---@class (exact) rig.Lookahead
---@field time? number|rig.Ways How much of the subjects' mean velocity to add to the aim. In seconds. Default: `0`.
---@field min_speed? number|rig.Axes Only the speed beyond this counts. At a jump's speed in `y`, only a longer fall looks ahead. In world units a second. Default: `0`.
---@field smooth? number Its own half-life. In seconds. 0 or more. Default: `0.2`.
---@field max? number The furthest that it moves the aim. In world units. Above 0.
---@field offset? rig.Axes A fixed shift of the aim, which is not smoothed or limited. A change passes through a dead zone. In world units.
---@field peek? rig.Axes A shift that moves even a locked axis, a fixed point, a rail or a grid's cell, for looking up or down. In world units.
---@field facing? number A shift of the aim in x towards where the subjects face, which at first is +x. In world units. Default: `0`.
---@field flip_after? number How far they must go back before they face the other way. In world units. 0 or more. Default: `2`.
---@field from? string A value in the subjects' data that says which way they face, for `facing`. Default: a guess from their motion.
---@field axes? rig.LookAxes What x and y mean in all of these. The screen's turn with the view, and are the world's while it is upright. Default: `"world"`.

---@class (exact) rig.Axes
---@field x? number Across.
---@field y? number Up and down.

---@class (exact) rig.Keep
---@field leaders? integer This many of the shot's subjects, by progress.
---@field ids? rig.Id[] The subjects with these ids.

---@class (exact) rig.Recenter
---@field x? number The half-life of the drift across the screen. In seconds. Above 0. Default: no drift.
---@field y? number The half-life of the drift up and down the screen. In seconds. Above 0. Default: no drift.
---@field after? number How long the subjects must have been still on an axis, or `when` must have held, before it drifts. In seconds. 0 or more. Default: `0`.
---@field when? string A value in the subjects' data, such as `"grounded"`. It drifts only while that is true. With neither `x` nor `y`, `y` is 0.3. Default: a guess from stillness.

---@class (exact) rig.Attractor
---@field x number Where it is. In world units.
---@field y number Where it is. In world units.
---@field inner number It pulls fully when the aim is within this. In world units. 0 or more.
---@field outer number It starts to pull when the aim is within this. In world units. Above 0.
---@field pull? number How much of the way to itself it takes the aim. From 0 to 1. Default: `1`.
---@field height? number The height that it takes the zoom to, within the zoom limits. Zoom triggers ignore it. In world units. Above 0.

---@class (exact) rig.Rail
---@field curve rig.Spot[] Two or more points that a smooth curve passes through. It is a loop if the last is the first.

---@class (exact) rig.Grid
---@field width? number A cell's width. In world units. Above 0. Default: x is free.
---@field height? number A cell's height. In world units. Above 0. Default: y is free.
---@field x? number Where a cell has a corner. In world units. Default: `0`.
---@field y? number Where a cell has a corner. In world units. Default: `0`.
---@field margin? number How far into the next cell the subjects must go, so that a border does not flicker. In world units. 0 or more. Default: a quarter of `unit`, or of the smallest subject if that is less.

---@class (exact) rig.Rotation
---@field follow string The name of an angle in the subject's data, or `"velocity"`.
---@field offset? number Added to that. With 0, the subject points to the right of the screen. In radians. Default: `0`.
---@field smooth? number The half-life of the spring that turns the view. Less than 0.02 counts as that. In seconds. 0 or more. Default: `0.3`.
---@field course_speed? number In world units a second. Faster than this, the view goes more by the way that the subject is moving than by its angle. One with no angle in its data is followed by its velocity. Above 0. Default: none.

---@class (exact) rig.Sway
---@field size? number The furthest that it moves the view on each axis. 0.01 is a steady hand. In view-heights. 0 or more. Default: `0`.
---@field angle? number The furthest that it turns the view. In radians. 0 or more. Default: `0`.
---@field frequency? number About how many new directions it takes in a second. Above 0. Default: `0.5`.

---@class (exact) rig.Pair: rig.Blend
---@field from string The shot that is left.
---@field to string The shot that takes over.

---@class (exact) rig.Zone: rig.ZoneSettings
---@field name? string What its events and `cam`'s calls know it by. Default: zone#3 for the third, or added#1 from cam:add_zone.
---@field area rig.Area Where it is.
---@field data? table The game's own values, which hooks read with `cam:zone_data`. A level's zone has its properties here.

---@class (exact) rig.ZoneSettings
---@field watch? rig.Selection Whose entering counts. Default: everyone.
---@field attach? rig.Selection Each of these subjects carries a copy, measured from itself, and is framed by its shot.
---@field shot? string The shot that it selects. With neither this nor `set`, the zone only raises events.
---@field set? rig.Shot Settings that are laid over its shot, or else over the base shot.
---@field priority? number Of the occupied zones, the highest wins. Default: `0`.
---@field blend? number|rig.Blend How the camera changes to this zone.
---@field margin? number How far outside a subject must go to have left, so that a border does not flicker. In world units. 0 or more. Default: `0.25`.
---@field dwell? number How long a subject must be in it before it takes the camera. In seconds. 0 or more. Default: `0`.
---@field lead? number How early it takes the camera for a subject who is heading in. In seconds. 0 or more. Default: `0`.
---@field needs? rig.Needs How many of the watched must be inside. Default: `"any"`.
---@field enabled? boolean Whether it starts switched on. Default: `true`.
---@field on_enter? rig.ZoneHook Called when a watched subject comes in. `zone` is its name.
---@field on_exit? rig.ZoneHook Called when it leaves. One that is gone is given as it was last seen.

---@class (exact) rig.Area
---@field x? number[]|number A rectangle's range, such as `{0, 100}`, or a circle's centre. Default: open, or 0.
---@field y? number[]|number A rectangle's range, such as `{0, 100}`, or a circle's centre. Default: open, or 0.
---@field radius? number Makes it a circle. In world units. Above 0.
---@field points? rig.Spot[] Makes it a polygon with these corners.
---@field boxed? boolean With `points`: a shot with `bounds = "zone"` stays inside its box, and not its outline. Default: `false`.

---@class (exact) rig.Sequence
---@field run fun(cam: rig.Cam, data: any) Its moves, from top to bottom.
---@field clock? rig.Clock The time that they take. Default: `"real"`.

---@class (exact) rig.Shake: rig.NamedShake
---@field max? number The furthest that all shakes and impulses together move the view. In view-heights. Above 0. Default: `0.2`.
---@field past_bounds? boolean Whether a shake may show what lies past the bounds. Default: `false`.
---@field make_room? number The most of its height that the view zooms in by, where the bounds leave a shake no room. Default: `0`.

---@class (exact) rig.NamedShake
---@field size? number|rig.Axes The furthest that full trauma moves the view on each of the screen's axes. One that is left out of a table is 0. In view-heights. Default: `0.05`.
---@field angle? number The furthest that it turns the view. With `pixels`, it does not turn unless this is given. In radians. 0 or more. Default: `0.02`.
---@field frequency? number New directions a second. Above 0. Default: `15`.
---@field decay? number Trauma lost in a second. Above 0. Default: `1`.
---@field punch? number The share of its height by which full trauma zooms the view in. Default: `0`.
---@field seed? integer Picks the noise. Default: `0`.

---@class (exact) rig.Aspect
---@field min? number The narrowest shape, such as `4 / 3`. A narrower screen has bars above and below. Above 0. Default: none.
---@field max? number The widest shape, such as `16 / 9`. A wider screen has bars at its sides. Above 0. Default: none.

---@class (exact) rig.Pixels
---@field size? number The width of one of the art's pixels. In world units. Above 0. Default: `1`.
---@field snap? boolean Whether the view moves in whole pixels, while it is not turned. The game has what is left over as `View::remainder`. Default: `true`.
---@field whole_zoom? boolean Whether the view rests only at heights where a pixel of the art covers a whole number of the screen's. If none is within the zoom limits, it takes the next one closer in. Give a fit a `hold`, or a group on the line between two steps will pump. Default: `false`.

---@class (exact) rig.Split
---@field players? rig.Selection Who has a pane. Of more than four, the first four do. Default: everyone.
---@field layout? rig.Layout `"dynamic"` is one view while the players can share one, and is otherwise parted along the lines between them. The others are fixed. Default: `"dynamic"`.

---@class (exact) rig.Trigger
---@field name string What its events are called.
---@field watch? rig.Selection Whom it reports on. Default: everyone.
---@field size? number|rig.Sides From the screen's centre, where 1 is the edge. Default: `1`.
---@field drop? boolean Whether those who are outside are left out of the framing until they are back. Default: `false`.
---@field on_enter? fun(cam: rig.Cam, subject: rig.Subject) Called when a subject's centre comes in.
---@field on_exit? fun(cam: rig.Cam, subject: rig.Subject) Called when it goes out, or appears outside.

---@class (exact) rig.Tunable
---@field min? number The least value that it may be given.
---@field max? number The greatest value that it may be given.

---What to read from a level, and the defaults of its zones.
---@class (exact) rig.Level: rig.ZoneSettings
---@field scale? number World units in a pixel. Above 0. Default: `1`.
---@field layer? string Reads only this layer.
---@field entity? string Reads only objects or entities of this kind.
---@field world? string Which world of an LDtk project.
---@field level? string Which level of an LDtk project, or map of a Tiled world.
---@field depth? integer Which depth of an LDtk world.
---@field project? string The `.tiled-project` file with class defaults and enums, by its path from the policy.
---@field own? string[] The game's own properties, which are neither settings nor warned of.

---@class (exact) rig.Lock: rig.Use
---@field zone string The zone to lock on, even if nobody is in it.

---@class (exact) rig.Use
---@field blend? number|rig.Blend How the camera changes. Default: the shot's, or else the policy's.
---@field ease? rig.Ease|number[] Replaces the blend's ease.

---@class (exact) rig.Impulse
---@field x? number How far to kick the view. In world units.
---@field y? number How far to kick the view. In world units.
---@field over? number How long it takes to die away. In seconds. Above 0. Default: `0.4`.
---@field at? rig.Spot Where in the world it comes from. It needs `radius`.
---@field radius? number The distance from `at` over which it weakens to nothing. In world units. Above 0.

---@class (exact) rig.MoveTo: rig.Target, rig.Framing, rig.HandBack

---@class (exact) rig.Target
---@field x? number With `y`, the point to look at. In world units.
---@field y? number With `x`, the point to look at. In world units.
---@field subject? rig.Id A subject to go to and follow, in place of `x` and `y`.
---@field offset? rig.Axes Where that subject sits on screen: right and up from the centre, where 1 is the edge. Default: the centre.

---@class (exact) rig.Framing
---@field height? number The view's height. In world units. Above 0. Default: as it is, or as the shot has it.
---@field rotation? number The view's angle. In radians. Default: as it is, or as the shot has it.

---@class (exact) rig.HandBack
---@field over? number How long it takes. In seconds. 0 or more. Default: `1`.
---@field speed? number The camera's mean speed, in place of `over`. In world units a second. Above 0.
---@field ease? rig.Ease|number[] How it gets there. Default: `"in_out"`.
---@field flow? number How long before its end the next line runs, so that moves flow into each other. In seconds. 0 or more. Default: `0`.
---@field wait? boolean With `false` the next line runs at once, so that moves run together. Default: `true`.

---@class (exact) rig.CutTo: rig.Target, rig.Framing

---@class (exact) rig.Follow: rig.Framing, rig.HandBack

---@class (exact) rig.Travel: rig.Framing, rig.HandBack
---@field points (rig.TravelPoint|number[])[] The points to pass through.

---@class (exact) rig.TravelPoint
---@field x number Where it is. In world units.
---@field y number Where it is. In world units.
---@field height? number The view's height as it passes. In world units. Above 0.
---@field over? number The time from the point before. If one point has it, all must. In seconds. Above 0.

---@class (exact) rig.ZoomTo: rig.HandBack
---@field height number The view's height. In world units. Above 0.

---@class (exact) rig.RotateTo: rig.HandBack
---@field rotation number The view's angle. In radians.

---@class (exact) rig.Letterbox: rig.HandBack
---@field size number The share of the screen's height under each bar. From 0 to 0.5.

---@class (exact) rig.FadeTo: rig.HandBack
---@field amount number 0 is a clear picture. From 0 to 1.

---@class (exact) rig.Wait
---@field timeout? number The longest that it waits. In seconds. 0 or more. Default: for ever.
