// The pages of a file that is more than images, such as a PDF. A later folder implements it.
#pragma once

#include <functional>

#include "base/deadline.hpp"
#include "base/limits.hpp"

namespace recto {

class Image;

// Any threads may call it at once. Its errors do not name the file.
class PageContainer {
 public:
  virtual ~PageContainer() = default;

  [[nodiscard]] virtual int page_count() const = 0;

  // Calls `decode` with an image of the page. If that throws because the image is bad, it may be
  // called again with another.
  virtual void with_image(int page, const Limits& limits, const Deadline& deadline,
                          const std::function<void(const Image&)>& decode) const = 0;
};

}  // namespace recto
