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

---@class (exact) rig.Tunable
---@field min? number The least value that it may be given.
---@field max? number The greatest value that it may be given.

-- Words.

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

---@alias rig.AimBy
---| "box" # The middle of the padded box around the subjects.
---| "mean" # Their mean position, by weight.
---| "rank" # A mean that favours those with the most `progress`.
---| "zone" # The middle of the zone that selected the shot.

---@alias rig.ZoomBy
---| "fit" # Shows the padded box around the aim.
---| "triggers" # Out while anyone is near the edge, in while all are near the middle.
---| "zone" # Shows all of the zone that selected the shot.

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
---| "blend"
---| "clock"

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

---@class (exact) rig.Select
---@field ids rig.Id[] The subjects with these ids.

---@class (exact) rig.Axes
---@field x? number Across.
---@field y? number Up and down.

---@class (exact) rig.Rect
---@field x? number[] A range such as `{0, 100}`. Open if left out; `math.huge` opens one end.
---@field y? number[] A range such as `{-20, 20}`. Open if left out; `math.huge` opens one end.

---@class (exact) rig.Bounds: rig.Rect
---@field points? rig.Spot[] Makes it a polygon with these corners. It may be concave.
---@field boxed? boolean Has no effect here. It is allowed so that a zone's area can be the bounds.

---@class (exact) rig.Sides
---@field left? number The screen's left.
---@field right? number The screen's right.
---@field top? number The screen's top, whichever way y points.
---@field bottom? number The screen's bottom, whichever way y points.
---@field x? number Both left and right.
---@field y? number Both top and bottom.

---@class (exact) rig.Point
---@field x number World units.
---@field y number World units.
---@field radius? number World units around it that are framed too. Default 0.
---@field weight? number Its pull on a mean. Default 1.

---@class (exact) rig.Blend
---@field over number Seconds. 0 is a cut.
---@field ease? rig.Ease Default `"in_out"`.

-- The policy.

---@class (exact) rig.Policy
---@field api? 1 The version of this API. Default 1.
---@field y_axis? rig.YAxis Which way the world's y points. Default `"up"`.
---@field unit? number Multiplies every default length: 16 suits a game in pixels. Default 1.
---@field bounds? rig.Bounds|rig.Rect The edge of the level. Nothing past it is shown.
---@field teleport? rig.Teleport What the view does when all it frames teleport out. Default `"carry"`.
---@field oversize? rig.Oversize What a view larger than its bounds does. Default `"shrink"`.
---@field fade? number Seconds over which a subject is taken in or let go. Default 0.5.
---@field blend? number|rig.Blend How the camera changes shot. Default 0.5 seconds.
---@field start? string The first shot. Required when there is more than one.
---@field shots table<string, rig.Shot> Ways to turn subjects into a view, by name.
---@field blends? rig.Pair[] How the camera changes from one particular shot to another.
---@field shake? rig.Shake How the view shakes.
---@field pixels? rig.Pixels Keeps pixel art crisp.
---@field split? rig.Split Shares the screen between up to four players.
---@field between_zones? rig.BetweenZones What has the camera outside every zone. Default `"base"`.
---@field triggers? rig.Trigger[] Rectangles fixed to the screen that report who crosses them.
---@field on? table<string, fun(cam: rig.Cam, data: rig.Data)> What to do on each of the game's signals.
---@field update? fun(cam: rig.Cam, dt: number) Called on every frame, before the solve, with real seconds.
---@field sequences? table<string, rig.Sequence|fun(cam: rig.Cam, data: any)> Cinematics for `cam:play`.
---@field zones? (rig.Zone|rig.Zone[])[] Areas of the world that select a shot. An item may be a level.

---@class (exact) rig.Sequence
---@field run fun(cam: rig.Cam, data: any) Its moves, from top to bottom.
---@field clock? rig.Clock The time that they take. Default `"real"`.

---@class (exact) rig.Pair
---@field from string The shot that is left.
---@field to string The shot that takes over.
---@field over number Seconds. 0 is a cut.
---@field ease? rig.Ease Default `"in_out"`.

---@class (exact) rig.Shake
---@field size? number View-heights that full trauma moves the view on each axis. Default 0.05.
---@field angle? number Radians that full trauma turns it. Default 0.02.
---@field frequency? number New directions a second. Default 15.
---@field decay? number Trauma lost in a second. Default 1.
---@field max? number View-heights that trauma and impulses together may move it. Default 0.2.
---@field seed? integer Picks the noise. Default 0.
---@field past_bounds? boolean Whether a shake may show what lies past the bounds. Default false.

---@class (exact) rig.Pixels
---@field size? number World units across one of the art's pixels. Default 1.
---@field snap? boolean Whether the view moves in whole pixels. Default true.
---@field whole_zoom? boolean Whether it rests only at whole scales of the art. Default false.

---@class (exact) rig.Split
---@field players? rig.Selection Who has a pane: the first four, by number and then by name. Default everyone.
---@field layout? rig.Layout Default `"dynamic"`.

---@class (exact) rig.Trigger
---@field name string What its events are called.
---@field watch? rig.Selection Whom it reports on. Default everyone.
---@field size? number|rig.Sides From the screen's centre, where 1 is the edge. Default 1.
---@field on_enter? fun(cam: rig.Cam, subject: rig.Subject) Called when a subject's centre comes in.
---@field on_exit? fun(cam: rig.Cam, subject: rig.Subject) Called when it goes out, or appears outside.

-- Zones.

---@class (exact) rig.ZoneSettings
---@field watch? rig.Selection Whose entering counts. Default everyone.
---@field attach? rig.Selection Each of these carries a copy, measured from itself, and is framed too.
---@field shot? string The shot that it selects. With neither this nor `set`, it only raises events.
---@field set? rig.Shot Settings laid over its shot, or else over the base shot.
---@field priority? number Of the occupied zones, the highest wins. Default 0.
---@field blend? number|rig.Blend How the camera changes to this zone, in seconds.
---@field margin? number World units that a subject must go outside to have left. Default 0.25.
---@field needs? rig.Needs How many of the watched must be inside. Default `"any"`.
---@field enabled? boolean Whether it starts switched on. Default true.
---@field on_enter? rig.ZoneHook Called when a watched subject comes in.
---@field on_exit? rig.ZoneHook Called when it leaves. One that is gone is given as it was last seen.

---@class (exact) rig.Zone: rig.ZoneSettings
---@field name? string What its events and `cam`'s calls know it by. Default `zone#3` for the third.
---@field area rig.Area A rectangle, a circle or a polygon.
---@field data? table The game's own values, for `cam:zone_data`. A level's zone has its properties here.

---@class (exact) rig.Area
---@field x? number[]|number A rectangle's range, such as `{0, 100}`, or a circle's centre (default 0).
---@field y? number[]|number A rectangle's range, such as `{0, 100}`, or a circle's centre (default 0).
---@field radius? number Makes it a circle. World units.
---@field points? rig.Spot[] Makes it a polygon with these corners.
---@field boxed? boolean With `points`: `bounds = "zone"` uses its box, not its outline. Default false.

---What to read from a level, and the defaults of its zones.
---@class (exact) rig.Level: rig.ZoneSettings
---@field scale? number World units in a pixel. Default 1.
---@field layer? string Reads only this layer.
---@field entity? string Reads only objects or entities of this kind.
---@field world? string Which world of an LDtk project.
---@field level? string Which level of an LDtk project, or map of a Tiled world.
---@field depth? integer Which depth of an LDtk world.
---@field project? string The `.tiled-project` file with class defaults and enums. Relative to the policy.

-- Shots.

---@class (exact) rig.Shot
---@field subjects? rig.Selection Whom it frames. Default everyone.
---@field points? rig.Point[] Fixed points that are framed too, and never kept.
---@field aim? rig.AimBy|rig.Aim Where it looks. Default `"box"`.
---@field zoom? rig.Zoom How much it shows. Default: fit, with `min_height = 10`.
---@field padding? number|rig.Sides World units of room around the subjects. Default 2.
---@field hud? number|rig.Sides The fractions of the screen that the game draws over. Default 0.
---@field smooth? number|rig.Smooth A half-life in seconds, or 0 for none. Default: pan 0.15, zoom 0.3.
---@field lookahead? number|rig.Lookahead Seconds of the subjects' velocity to add to the aim. Default 0.
---@field keep? boolean|string|string[]|rig.Keep Who is promised a place on screen. Default true.
---@field weight? fun(cam: rig.Cam, subject: rig.Subject): number Multiplies a weight. 0 leaves it out.
---@field offset? fun(cam: rig.Cam, subject: rig.Subject): any, number? A second framed point, as `x, y`.
---@field dead_zone? number|rig.Sides How far the aim strays before the view follows. 1 is the screen's edge.
---@field recenter? number|rig.Recenter The half-life of drifting back to centre within the dead zone.
---@field scroll? rig.Axes World units a second at which the view scrolls by itself.
---@field attractors? rig.Attractor[] Places that draw the aim and the zoom.
---@field rail? rig.Spot[] Keeps the aim on the line through these points. An empty list is no rail.
---@field grid? rig.Grid Aims at the middle of the cell that the subjects are in.
---@field empty? string The shot to use while this one has no subjects. Default: hold still.
---@field rotation? number Radians, from the world's +x towards its +y, reached the short way. Default 0.
---@field bounds? rig.Rect|"zone" Its own bounds, which hold once the blend to it has ended.
---@field soft_stop? number World units before a wall over which the view eases to a stop. Default 0.
---@field blend? number|rig.Blend How the camera changes to this shot. Default: the policy's.
---@field clock? rig.Clock The time that its smoothing, its fades and a blend to it run on. Default `"real"`.

---@class (exact) rig.Aim
---@field by? rig.AimBy Default `"box"`.
---@field leader? number With `"rank"`: multiplies the weight of first place.
---@field x? number Locks x to this. With `y` and no `by`, a fixed point to look at.
---@field y? number Locks y to this. With `x` and no `by`, a fixed point to look at.
---@field follow? number With a point or `"zone"`: the share of the way to the subjects. Default 0.

---@class (exact) rig.Zoom
---@field height? number Fixes the view's height, in world units. It takes no other key.
---@field by? rig.ZoomBy Default `"fit"`.
---@field min_height? number The closest zoom, in world units. Default 10.
---@field min_width? number The closest zoom as a width, for narrow screens.
---@field max_height? number The furthest zoom, in world units. Subjects that do not fit are given up.
---@field out_beyond? number With `"triggers"`: the outer rectangle, where 1 is the edge. Default 0.7.
---@field in_within? number With `"triggers"`: the inner rectangle. Default 0.35.
---@field out_rate? number With `"triggers"`: view-heights a second of zooming out. Default 1.5.
---@field in_rate? number With `"triggers"`: view-heights a second of zooming in. Default 0.5.
---@field hold? number Seconds for which a height is held before zooming in from it. Default 0.
---@field per_speed? number With `"fit"` or `"zone"`: height added for each unit a second of speed. Default 0.

---A half-life is the seconds that it takes to close half of a sudden gap. More is calmer, and later.
---@class (exact) rig.Smooth
---@field by? rig.SmoothBy Default `"spring"`.
---@field pan? number|rig.Axes The half-life of the position, in seconds. Default 0.15.
---@field zoom? number|rig.SmoothZoom The half-life of the height, in seconds. Default 0.3.
---@field window? number With `"average"`: the seconds averaged over. Default 1/6.
---@field max_speed? number The fastest pan, in world units a second.
---@field max_acceleration? number The hardest that the pan speeds up or brakes, in units a second squared.

---@class (exact) rig.SmoothZoom
---@field outward? number The half-life of zooming out and of turning, in seconds. Default 0.3.
---@field inward? number The half-life of zooming in, in seconds. Default 0.3.

---@class (exact) rig.Recenter
---@field x? number The half-life of the drift across the screen, in seconds. Default: no drift.
---@field y? number The half-life of the drift up and down, in seconds. Default: no drift.
---@field after? number Seconds for which the subjects must have been still on that axis. Default 0.

---@class (exact) rig.Attractor
---@field x number World units.
---@field y number World units.
---@field inner number It pulls fully within this radius.
---@field outer number It starts to pull within this radius.
---@field pull? number How much of the way to itself it takes the aim, from 0 to 1. Default 1.
---@field height? number The height that it takes the zoom to, within the zoom limits.

---@class (exact) rig.Grid
---@field width? number A cell's width, in world units. Left out, x is free.
---@field height? number A cell's height, in world units. Left out, y is free.
---@field x? number Where a cell has a corner. Default 0.
---@field y? number Where a cell has a corner. Default 0.

---@class (exact) rig.Lookahead
---@field offset? rig.Axes A fixed shift of the aim, in world units. A change passes through a dead zone.
---@field facing? number World units of shift in x towards where the subjects face. Default 0.
---@field flip_after? number World units that they must go back to face the other way. Default 2.
---@field time? number|rig.Axes Seconds of the subjects' mean velocity to add to the aim. Default 0.
---@field smooth? number Its own half-life, in seconds. Default 0.2.
---@field max? number The furthest that it moves the aim, in world units.

---@class (exact) rig.Keep
---@field leaders? integer This many of the shot's subjects, by progress.
---@field ids? rig.Id[] The subjects with these ids.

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

---@class (exact) rig.Use
---@field blend? number|rig.Blend Seconds. 0 is a cut. Default: the shot's, or else the policy's.
---@field ease? rig.Ease Default: that of the blend.

---@class (exact) rig.Lock: rig.Use
---@field zone string The zone to lock on, even if nobody is in it.

---@class (exact) rig.Impulse
---@field x? number How far to kick the view, in world units.
---@field y? number How far to kick the view, in world units.
---@field over? number Seconds until it has died away. Default 0.4.
---@field at? rig.Spot Where in the world it comes from. It needs `radius`.
---@field radius? number World units from `at` over which it weakens to nothing.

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
---@param trauma number
function Cam:shake(trauma) end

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

---@class (exact) rig.HandBack
---@field over? number Seconds. Default 1.
---@field ease? rig.Ease Default `"in_out"`.
---@field wait? boolean With false the next line runs at once, so that moves overlap. Default true.

---@class (exact) rig.CutTo
---@field x? number With `y`, the point to look at.
---@field y? number With `x`, the point to look at.
---@field subject? rig.Id A subject to go to and follow, in place of `x` and `y`.
---@field height? number World units. Default: as it is.
---@field rotation? number Radians. Default: as it is.

---@class (exact) rig.MoveTo: rig.CutTo, rig.HandBack

---@class (exact) rig.Follow: rig.HandBack
---@field height? number World units. Default: the shot's.
---@field rotation? number Radians. Default: the shot's.

---@class (exact) rig.Travel: rig.HandBack
---@field points rig.Spot[] The points to pass through.
---@field height? number World units. Default: as it is.
---@field rotation? number Radians. Default: as it is.

---@class (exact) rig.ZoomTo: rig.HandBack
---@field height number World units.

---@class (exact) rig.RotateTo: rig.HandBack
---@field rotation number Radians.

---@class (exact) rig.Letterbox: rig.HandBack
---@field size number The share of the screen's height under each bar, from 0 to 0.5.

---@class (exact) rig.FadeTo: rig.HandBack
---@field amount number From 0 for a clear picture to 1.

---@class (exact) rig.Wait
---@field timeout? number The most seconds to wait. Default: for ever.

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
