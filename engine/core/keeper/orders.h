// What Process and its keeper tell each other, over a socket.
//
//   Process: Orders                  keeper: Started
//   Process: a byte, to end it       keeper: Ending, once nothing is left running
//
// The keeper's arguments are its socket's number, the scratch folder, the variables to set, and the command.
#pragma once

#include <sys/types.h>

#include "core/process_limits.h"

namespace warpglass::keeper {

struct Orders {
  ProcessLimits limits;
  int variables = 0;
  bool sharesTerminal = false, endsGently = false;
};

struct Started {
  pid_t id = 0;
  int error = 0;
};

}  // namespace warpglass::keeper
