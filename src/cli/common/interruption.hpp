// Stopping when told to, and leaving no unfinished file behind.
#pragma once

// Declared here, since recto-train includes headers of the library whose names recto.hpp also has.
namespace recto {
inline namespace v1 {
class Cancel;
}
}  // namespace recto

namespace recto::cli {

// Runs a program. The first SIGINT, SIGTERM or SIGHUP requests `interruption`, so that it unwinds
// and removes its unfinished files, after which the process ends by that signal.
int run_interruptibly(int (*program)(int argc, char** argv, const Cancel& interruption), int argc,
                      char** argv);

// Whether such a signal has come.
bool is_interrupted();

// Throws RECTO_ERR_CANCELLED if it has.
void check_interruption();

}  // namespace recto::cli
