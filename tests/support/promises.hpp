// What page/page.hpp promises of every result.
#pragma once

#include <string>

#include "page/page.hpp"

namespace recto::test {

// The first that the page breaks, in words. Empty if it keeps them all.
std::string broken_promise(const Page& page);

}  // namespace recto::test
