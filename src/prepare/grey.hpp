// A page's pixels. Most pages are read straight from the decoder's, so they are copied only if
// something has to be repainted.
#pragma once

#include <utility>

#include "base/plane.hpp"

namespace recto {

class GreyImage {
 public:
  GreyImage() = default;
  // `borrowed` outlives this.
  explicit GreyImage(const Plane* borrowed) : borrowed_(borrowed) {}
  explicit GreyImage(Plane owned) : owned_(std::move(owned)) {}

  const Plane& operator*() const { return borrowed_ != nullptr ? *borrowed_ : owned_; }
  const Plane* operator->() const { return &**this; }

  Plane& edit() {
    if (borrowed_ != nullptr) owned_ = borrowed_->copy();
    borrowed_ = nullptr;
    return owned_;
  }

 private:
  const Plane* borrowed_ = nullptr;
  Plane owned_;
};

}  // namespace recto
