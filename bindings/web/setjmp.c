// The three functions that LLVM turns setjmp and longjmp into, which Zig 0.15 lacks. Lua's errors are
// made of them.

#include <stdint.h>

// A jmp_buf, as these use it.
struct Place {
  // The call of the function that did the setjmp, and which of its setjmps that was.
  void *call;
  uint32_t label;
  // What LLVM's handler expects to catch.
  struct Thrown {
    struct Place *place;
    int value;
  } thrown;
};

enum { LONGJMP_TAG = 1 };

void __wasm_setjmp(struct Place *place, uint32_t label, void *call) {
  place->call = call;
  place->label = label;
}

// Where `call` is to go on, or 0 if the jump is to one further out.
uint32_t __wasm_setjmp_test(struct Place *place, void *call) {
  return place->call == call ? place->label : 0;
}

void __wasm_longjmp(struct Place *place, int value) {
  place->thrown = (struct Thrown){place, value == 0 ? 1 : value};
  __builtin_wasm_throw(LONGJMP_TAG, &place->thrown);
}
