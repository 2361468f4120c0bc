// Tells the engine of fatal signals. Some are of its own making, and the program then goes on.
#pragma once

namespace warpglass::stand_in {

void catchFaults();

}  // namespace warpglass::stand_in
