// Looks into the objects of a PDF. Any of them may be missing or of the wrong type.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "base/limits.hpp"
#include "pdf/parser.hpp"
#include "pdf/qpdf/library.hpp"

namespace recto::pdf {

using Object = QPDFObjectHandle;

// Of a dictionary or a stream. Null if there is none.
Object member(Object object, const std::string& key);
// The same, or else that of the nearest /Parent that has it.
Object inherited(Object object, const std::string& key);
// Of an array. Anything else but null counts as an array of one.
std::vector<Object> items(Object object);

// "/Name", or empty.
std::string name_of(Object object);
bool is_true(Object object);
// Neither depends on the locale.
double number_in(std::string_view text);
double number_of(Object object, double otherwise = 0);
std::vector<double> numbers_of(const Object& array);

// Empty unless it is an array of four.
Rectangle rectangle_of(const Object& array);
// The identity unless it is an array of six.
AffineMap map_of(const Object& array);

PageFrame frame_of(const Object& page);

// Bounds what a small file can expand to.
class Budget {
 public:
  Budget(const Limits& limits, const Deadline& deadline) : limits_(limits), deadline_(deadline) {}

  // Throws if the page's memory or time is used up.
  void spend(int64_t bytes);
  [[nodiscard]] const Deadline& deadline() const { return deadline_; }

 private:
  Limits limits_;
  Deadline deadline_;
  int64_t spent_ = 0;
};

// Adds the stream's data, after its filters, to `to`. False if only some of it could be decoded.
bool append_decoded(Object stream, Budget& budget, std::string& to);

}  // namespace recto::pdf
