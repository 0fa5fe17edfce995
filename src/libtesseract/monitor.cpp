// Recognition that a client watches, and may stop.
#include <chrono>

#include "libtesseract/handle.hpp"

using namespace recto;
using namespace recto::libtesseract;

// Java's bindings read and fill this themselves, so its fields lie where Tesseract has them.
struct TessMonitor {
  int16_t unused_count;
  int16_t percent;
  int8_t unused_flags[3];
  TessCancelFunction* should_cancel;
  void* unused_function;
  TessProgressFunction* on_progress;
  void* context;
  std::chrono::steady_clock::time_point deadline;  // Zero for none.
};

int TessBaseAPIRecognize(TessBaseAPI* api, TessMonitor* monitor) {
  const bool is_read = guarded(api, [&] {
    if (monitor == nullptr) return api->result() != nullptr;
    Cancel cancel;
    const auto relay = [&](size_t /*page*/, int percent) {
      monitor->percent = int16_t(percent);
      if (monitor->on_progress != nullptr) monitor->on_progress(monitor, 0, 0, 0, 0);
      if (monitor->should_cancel != nullptr && monitor->should_cancel(monitor->context, 0)) {
        cancel.request();
      }
    };
    ReadOptions options = api->read_options();
    options.progress(relay).cancel(cancel);
    if (monitor->deadline != decltype(monitor->deadline){}) {
      using std::chrono::milliseconds;
      const auto left = monitor->deadline - std::chrono::steady_clock::now();
      options.timeout(std::max(std::chrono::ceil<milliseconds>(left), milliseconds(1)));
    }
    api->read(std::move(options));
    return true;
  });
  return is_read ? 0 : -1;
}

TessMonitor* TessMonitorCreate() { return new (std::nothrow) TessMonitor{}; }

void TessMonitorDelete(TessMonitor* monitor) { delete monitor; }

void TessMonitorSetCancelFunc(TessMonitor* monitor, TessCancelFunction* function) {
  monitor->should_cancel = function;
}

void TessMonitorSetCancelThis(TessMonitor* monitor, void* context) { monitor->context = context; }

void* TessMonitorGetCancelThis(TessMonitor* monitor) { return monitor->context; }

void TessMonitorSetProgressFunc(TessMonitor* monitor, TessProgressFunction* function) {
  monitor->on_progress = function;
}

int TessMonitorGetProgress(TessMonitor* monitor) { return monitor->percent; }

void TessMonitorSetDeadlineMSecs(TessMonitor* monitor, int milliseconds) {
  if (milliseconds <= 0) return;
  monitor->deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(milliseconds);
}
