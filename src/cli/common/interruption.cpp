#include "cli/common/interruption.hpp"

#include <recto/recto.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace recto::cli {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<recto_cancel*> cancel_on_signal = nullptr;
std::atomic<int> caught_signal = 0;

void on_signal(int number) {
  caught_signal = number;
  recto_cancel_request(cancel_on_signal);
}

}  // namespace

int run_interruptibly(int (*program)(int argc, char** argv, const Cancel& interruption), int argc,
                      char** argv) {
  // If a standard stream is closed, an output file would get its descriptor, and the messages.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  const Cancel interruption;
  cancel_on_signal = interruption.get();
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // As under nohup.
    action.sa_handler = on_signal;
    action.sa_flags = int(SA_RESETHAND);
    sigaction(number, &action, nullptr);
  }
  // A closed pipe and a file past its size limit are then failed writes like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  const int status = program(argc, argv, interruption);
  cancel_on_signal = nullptr;
  if (caught_signal != 0) std::raise(caught_signal);
  return status;
}

bool is_interrupted() { return caught_signal != 0; }

void check_interruption() {
  if (is_interrupted()) throw Error(RECTO_ERR_CANCELLED, "interrupted");
}

}  // namespace recto::cli
