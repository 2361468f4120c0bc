// Must not compile.
#include "warpglass/fields.h"

struct Point {
  int x = 0, y = 0;

  WARPGLASS_FIELDS(x)
};
