// Leptonica, made silent and safe to use from C++.
#pragma once

#include <allheaders.h>

#include <memory>
#include <mutex>

namespace recto {

struct PixDeleter {
  void operator()(PIX* pix) const noexcept { pixDestroy(&pix); }
};
using PixPtr = std::unique_ptr<PIX, PixDeleter>;

// Leptonica has one message level for the whole process. It is held at silent while any of these
// exists, and the host's level is then put back.
class LeptonicaSilence {
 public:
  LeptonicaSilence() {
    const std::scoped_lock lock(mutex_);
    if (holders_++ == 0) host_level_ = setMsgSeverity(L_SEVERITY_NONE);
  }
  LeptonicaSilence(const LeptonicaSilence&) = delete;
  LeptonicaSilence& operator=(const LeptonicaSilence&) = delete;
  ~LeptonicaSilence() {
    const std::scoped_lock lock(mutex_);
    if (--holders_ == 0) setMsgSeverity(host_level_);
  }

 private:
  static inline std::mutex mutex_;
  static inline int holders_ = 0;
  static inline int host_level_ = 0;
};

}  // namespace recto
