// Checks that name their line, and end the program when they fail.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rig.h"

#define EXPECT(condition)                                                                                    \
  ((condition)                                                                                               \
       ? (void)0                                                                                             \
       : (fprintf(stderr, "%s:%d: %s\n%s\n", __FILE__, __LINE__, #condition, rig_error_message()), exit(1)))

#define OK(call) EXPECT((call) == RIG_STATUS_OK)
#define FAILS(status, words, call) EXPECT((call) == RIG_STATUS_##status && strstr(rig_error_message(), words))
#define SIZED(Type, name) Type name = {.struct_size = sizeof(Type)}
