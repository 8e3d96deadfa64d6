// A game with a Lua of its own. Each of the two must run its own version.

#include <lauxlib.h>
#include <lualib.h>

#include "check.h"

int main(void) {
  lua_State *own = luaL_newstate();
  luaL_openlibs(own);
  EXPECT(luaL_dostring(own, "return _VERSION") == 0 && strcmp(lua_tostring(own, -1), "Lua 5.1") == 0);

  const char text[] =
      "assert(_VERSION == 'Lua 5.4' and 7 // 2 == 3) return rig.policy { shots = { a = {} } }";
  RigLoader *loader;
  RigPolicy *policy;
  OK(rig_loader_new(&loader));
  OK(rig_loader_embed(loader, "camera.lua", (const uint8_t *)text, strlen(text)));
  OK(rig_policy_load(loader, "camera.lua", &policy));
  rig_policy_free(policy);
  rig_loader_free(loader);
  lua_close(own);
}
