// How long a read goes on after it is cancelled, at most, in milliseconds of CPU time. A time limit
// is noticed at the same places.
//
//   bench/stop IMAGE POINTS
#include <sys/time.h>

#include <recto/recto.hpp>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace {

// A signal handler can reach nothing but globals.
std::atomic<recto_cancel*> to_cancel = nullptr;
std::atomic<double> cancelled_at = 0;

double cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return double(now.tv_sec) + double(now.tv_nsec) / 1e9;
}

void on_alarm(int /*signal*/) {
  cancelled_at = cpu_seconds();
  recto_cancel_request(to_cancel);
}

// 0 turns it off.
void set_alarm(double cpu_time) {
  const auto microseconds = int64_t(cpu_time * 1e6);
  const itimerval alarm{{},
                        {time_t(microseconds / 1'000'000), suseconds_t(microseconds % 1'000'000)}};
  setitimer(ITIMER_PROF, &alarm, nullptr);
}

double overrun(const recto::Engine& engine, const recto::Image& image, double after) {
  const recto::Cancel cancel;
  to_cancel = cancel.get();
  cancelled_at = 0;
  set_alarm(after);
  try {
    static_cast<void>(engine.read(image, 0, recto::ReadOptions().cancel(cancel)));
  } catch (const recto::Error& error) {
    if (error.status() != RECTO_ERR_CANCELLED) throw;
  }
  set_alarm(0);
  return cancelled_at > 0 ? cpu_seconds() - cancelled_at : 0;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("give an image and a number of points");
  const int points = std::stoi(argv[2]);
  const recto::Engine engine(recto::EngineOptions().threads(1));
  const recto::Image image = recto::Image::open(argv[1]);
  std::signal(SIGPROF, on_alarm);

  const double start = cpu_seconds();
  overrun(engine, image, 0);
  const double whole = cpu_seconds() - start;
  double longest = 0;
  for (int point = 0; point < points; ++point) {
    longest = std::max(longest, overrun(engine, image, whole * (point + 0.5) / points));
  }
  std::printf("%.0f\n", longest * 1000);
} catch (const std::exception& error) {
  std::fprintf(stderr, "stop: %s\n", error.what());
  return 1;
}
