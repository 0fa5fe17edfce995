#include "pdf/qpdf/objects.hpp"

#include <algorithm>
#include <exception>

namespace recto::pdf {
namespace {

class BudgetedString final : public Pipeline {
 public:
  BudgetedString(Budget& budget, std::string& text)
      : Pipeline("stream", nullptr), budget_(budget), text_(text) {}

  void write(const unsigned char* data, size_t size) override {
    try {
      budget_.spend(int64_t(size));
      text_.append(reinterpret_cast<const char*>(data), size);
    } catch (...) {
      failure_ = std::current_exception();  // libqpdf makes a warning of what is thrown here.
      throw;
    }
  }
  void finish() override {}

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  Budget& budget_;
  std::string& text_;
  std::exception_ptr failure_;
};

}  // namespace

Object member(Object object, const std::string& key) {
  if (object.isStream()) object = object.getDict();
  return object.isDictionary() ? object.getKey(key) : Object::newNull();
}

Object inherited(Object object, const std::string& key) {
  constexpr int deepest_tree = 64;  // The parents may form a cycle.
  for (int depth = 0; depth < deepest_tree && object.isDictionary(); ++depth) {
    if (Object value = object.getKey(key); !value.isNull()) return value;
    object = object.getKey("/Parent");
  }
  return Object::newNull();
}

std::vector<Object> items(Object object) {
  if (object.isArray()) return object.getArrayAsVector();
  return object.isNull() ? std::vector<Object>() : std::vector<Object>{object};
}

std::string name_of(Object object) { return object.isName() ? object.getName() : ""; }

bool is_true(Object object) { return object.isBool() && object.getBoolValue(); }

double number_in(std::string_view text) {
  constexpr size_t longest = 40;  // Keeps the result finite.
  double digits = 0;
  double divisor = 1;
  bool fraction = false;
  for (const char c : text.substr(0, longest)) {
    fraction = fraction || c == '.';
    if (c < '0' || c > '9') continue;
    digits = digits * 10 + (c - '0');
    if (fraction) divisor *= 10;
  }
  return (text.starts_with('-') ? -digits : digits) / divisor;
}

double number_of(Object object, double otherwise) {
  if (object.isInteger()) return double(object.getIntValue());
  return object.isReal() ? number_in(object.getRealValue()) : otherwise;
}

std::vector<double> numbers_of(const Object& array) {
  std::vector<double> numbers;
  for (const Object& item : items(array)) numbers.push_back(number_of(item));
  return numbers;
}

Rectangle rectangle_of(const Object& array) {
  const std::vector<double> n = numbers_of(array);
  return n.size() == 4 ? Rectangle{n[0], n[1], n[0], n[1]}.with({n[2], n[3]}) : Rectangle{};
}

AffineMap map_of(const Object& array) {
  const std::vector<double> n = numbers_of(array);
  return n.size() == 6 ? AffineMap{n[0], n[1], n[2], n[3], n[4], n[5]} : AffineMap{};
}

PageFrame frame_of(const Object& page) {
  constexpr Rectangle letter = {0, 0, 612, 792};
  constexpr Rectangle largest = {-1e7, -1e7, 1e7, 1e7};
  Rectangle media = rectangle_of(inherited(page, "/MediaBox")).within(largest);
  if (media.empty()) media = letter;
  const Rectangle crop = rectangle_of(inherited(page, "/CropBox")).within(media);
  const auto degrees = int(std::clamp(number_of(inherited(page, "/Rotate")), -1e6, 1e6));
  const double unit = number_of(member(page, "/UserUnit"));
  return {crop.empty() ? media : crop, degrees % 90 == 0 ? degrees / 90 & 3 : 0,
          unit > 0 ? std::clamp(unit, 0.01, 75'000.0) : 1};
}

void Budget::spend(int64_t bytes) {
  constexpr int copies = 4;  // A growing string, and what is made from it.
  deadline_.check();
  spent_ += bytes * copies;
  if (spent_ <= limits_.page_bytes) return;
  throw Error({Limit::page_bytes, spent_, limits_.page_bytes}, "the page's content expands to over",
              "print the page to an image");
}

bool append_decoded(Object stream, Budget& budget, std::string& to) {
  if (!stream.isStream()) return false;
  if (!stream.pipeStreamData(nullptr, 0, qpdf_dl_specialized, true)) return false;
  BudgetedString sink(budget, to);
  bool whole = false;
  try {
    whole = stream.pipeStreamData(&sink, nullptr, 0, qpdf_dl_specialized, true);
  } catch (const std::runtime_error&) {
    whole = false;  // libqpdf catches the faults of a stream in a file, but not of one in memory.
  }
  sink.rethrow_failure();
  return whole;
}

}  // namespace recto::pdf
