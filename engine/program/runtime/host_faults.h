// What it means when a program's host code touches memory that it may not, or gets another fatal signal.
#pragma once

#include "program/runtime/session.h"

namespace warpglass::runtime {

/// Adds the finding, unless the access was harmless and only met a watched page.
wire::Sequel judgeFault(Session& session, Channel& channel, const wire::Fault& fault, const SourceLine& place);
void judgeTouch(Session& session, Channel& channel, const wire::Touch& touch, const SourceLine& place);

Finding crashBy(int signal, const SourceLine& place);

}  // namespace warpglass::runtime
