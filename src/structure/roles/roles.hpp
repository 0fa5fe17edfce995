// Finds the paragraphs of a page and their roles. It changes no text, and no line's place in the
// reading order.
#pragma once

#include <functional>
#include <string_view>

#include "base/deadline.hpp"
#include "page/page.hpp"

namespace recto {

using Dictionary = std::function<bool(std::string_view word)>;

struct RoleOptions {
  Dictionary is_word;
  bool whole_page = true;  // Otherwise nothing is taken for a running head or a footer.
};

// Cuts each block of text into paragraphs anew.
Page with_roles(Page page, const RoleOptions& options, const Deadline& deadline);

}  // namespace recto
