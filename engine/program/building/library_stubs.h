// Stubs for the functions of NVIDIA's libraries that the stand-in lacks, so that a program which calls one links, and
// gets a finding when it comes to the call.
#pragma once

#include <stop_token>
#include <string>

namespace warpglass::program {

/// An object file's bytes. Throws Refusal and Stopped.
std::string libraryStubs(const std::stop_token& stop);

}  // namespace warpglass::program
