#include "train/truth/page_truth.hpp"

#include <algorithm>
#include <charconv>
#include <exception>
#include <memory>
#include <new>
#include <utility>

#include <expat.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace recto::train {
namespace {

// Far outside any page, and small enough that products of two fit in 64 bits with room to spare.
constexpr int farthest = 1 << 24;

// The schemas' namespaces change with each version, and the names in them do not.
std::string_view local_name(std::string_view name) { return name.substr(name.rfind(':') + 1); }

// Fractions of a pixel are dropped.
int coordinate(std::string_view text) {
  int value = 0;
  text = trimmed(text);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return std::clamp(value, -farthest, farthest);
}

// "1,2 3,4" or "1 2 3 4".
std::vector<Point> points_in(std::string_view text) {
  std::vector<int> numbers;
  while (!text.empty()) {
    const size_t length = std::min(text.find_first_of(" ,\t\r\n"), text.size());
    if (length > 0) numbers.push_back(coordinate(text.substr(0, length)));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  std::vector<Point> points;
  for (size_t i = 0; i + 1 < numbers.size(); i += 2) points.push_back({numbers[i], numbers[i + 1]});
  return points;
}

class Attributes {
 public:
  explicit Attributes(const char** pairs) : pairs_(pairs) {}

  // Empty if there is none.
  std::string_view operator[](std::string_view name) const {
    for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
      if (local_name(pair[0]) == name) return pair[1];
    }
    return {};
  }

  [[nodiscard]] Point point(std::string_view x, std::string_view y) const {
    return {coordinate((*this)[x]), coordinate((*this)[y])};
  }

 private:
  const char** pairs_;
};

// Of an element's alternative texts, the one with the lowest index is the true one.
struct Alternatives {
  void offer(int rank, std::string offered) {
    if (!text.empty() && rank >= best_rank) return;
    best_rank = rank;
    text = std::move(offered);
  }

  std::string text;
  int best_rank = 0;
};

// The two formats share no name with different meanings, so one reader serves both.
class Collector {
 public:
  void open(std::string_view name, const Attributes& attributes) {
    if (path_.empty()) known_ = name == "PcGts" || name == "alto";
    content_.clear();
    if (name == "Page") {
      open_page(attributes);
    } else if (name == "TextLine" && !pages_.empty()) {
      open_line(attributes);
    } else if (in_line_) {
      open_in_line(name, attributes);
    }
    path_.emplace_back(name);
  }

  void add_text(std::string_view text) { content_ += text; }

  void close(std::string_view name) {
    path_.pop_back();
    if (name == "fileName" && image_name_.empty()) {
      image_name_ = trimmed(content_);
    } else if (name == "MeasurementUnit") {
      in_pixels_ = trimmed(content_) == "pixel";
    } else if (name == "Unicode" && within("TextLine", "TextEquiv")) {
      line_text_.offer(rank_, content_);
    } else if (name == "Unicode" && within("Word", "TextEquiv")) {
      word_text_.offer(rank_, content_);
    } else if (name == "Word") {
      words_ += std::exchange(word_text_, {}).text + ' ';
    } else if (name == "TextLine" && in_line_) {
      line_.text = trimmed(line_text_.text).empty() ? words_ : line_text_.text;
      pages_.back().lines.push_back(std::exchange(line_, {}));
      in_line_ = false;
    }
  }

  std::optional<std::vector<MarkedPage>> take() {
    return known_ ? std::optional(std::move(pages_)) : std::nullopt;
  }

 private:
  [[nodiscard]] bool within(std::string_view parent) const { return path_.back() == parent; }
  [[nodiscard]] bool within(std::string_view grandparent, std::string_view parent) const {
    return path_.size() >= 2 && within(parent) && path_[path_.size() - 2] == grandparent;
  }

  void open_page(const Attributes& attributes) {
    const bool alto = attributes["imageFilename"].empty();
    const int number = int(pages_.size());
    pages_.push_back({.image_name = alto ? image_name_ : std::string(attributes["imageFilename"]),
                      .size = alto ? attributes.point("WIDTH", "HEIGHT")
                                   : attributes.point("imageWidth", "imageHeight"),
                      .in_pixels = in_pixels_,
                      .image_page = number,
                      .lines = {}});
  }

  void open_line(const Attributes& attributes) {
    in_line_ = true;
    line_ = {};
    line_text_ = {};
    words_.clear();
    line_.id = attributes[attributes["id"].empty() ? "ID" : "id"];
    if (line_.id.empty()) line_.id = std::to_string(pages_.back().lines.size() + 1);
    line_.baseline = points_in(attributes["BASELINE"]);
    const Point corner = attributes.point("HPOS", "VPOS");
    const Point size = attributes.point("WIDTH", "HEIGHT");
    if (size.x > 0 && size.y > 0) {
      const Quad box = corners({corner.x, corner.y, corner.x + size.x, corner.y + size.y});
      line_.outline.assign(box.begin(), box.end());
    }
  }

  void open_in_line(std::string_view name, const Attributes& attributes) {
    if (name == "Coords" && within("TextLine")) {
      line_.outline = points_in(attributes["points"]);
    } else if (name == "Point" && within("TextLine", "Coords")) {  // PAGE before 2013.
      line_.outline.push_back(attributes.point("x", "y"));
    } else if (name == "Polygon" && within("TextLine", "Shape")) {
      line_.outline = points_in(attributes["POINTS"]);
    } else if (name == "Baseline" && within("TextLine")) {
      line_.baseline = points_in(attributes["points"]);
    } else if (name == "TextEquiv") {
      rank_ = attributes["index"].empty() ? farthest : coordinate(attributes["index"]);
    } else if (name == "String") {  // Many programs write no SP between two of them.
      words_ += ' ' + std::string(attributes["CONTENT"]);
    } else if (name == "HYP") {
      words_ += attributes["CONTENT"].empty() ? "-" : attributes["CONTENT"];
    }
  }

  std::vector<std::string> path_;  // The open elements.
  std::string content_;            // Since the last start tag.
  bool known_ = false;
  std::string image_name_;
  bool in_pixels_ = true;
  std::vector<MarkedPage> pages_;

  bool in_line_ = false;
  MarkedLine line_;
  Alternatives line_text_;
  Alternatives word_text_;
  std::string words_;
  int rank_ = 0;
};

// An exception must not pass through Expat, which is C.
struct Session {
  template <typename Step>
  static void run(void* self, const Step& step) noexcept {
    auto& session = *static_cast<Session*>(self);
    try {
      if (!session.failure) step(session.collector);
    } catch (...) {
      session.failure = std::current_exception();
    }
  }

  Collector collector;
  std::exception_ptr failure;
};

}  // namespace

std::optional<std::vector<MarkedPage>> parse_page_truth(std::string_view xml) {
  // Editors change the encoding and leave the declaration, so it is not believed.
  const std::string_view text = trimmed(xml);
  if (text.size() > INT32_MAX) throw Error(Status::limit, "the file is too large");
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
      XML_ParserCreate("UTF-8"), &XML_ParserFree);
  if (parser == nullptr) throw std::bad_alloc();

  Session session;
  XML_SetUserData(parser.get(), &session);
  XML_SetStartElementHandler(parser.get(), [](void* self, const char* name, const char** pairs) {
    Session::run(self, [&](Collector& to) { to.open(local_name(name), Attributes(pairs)); });
  });
  XML_SetEndElementHandler(parser.get(), [](void* self, const char* name) {
    Session::run(self, [&](Collector& to) { to.close(local_name(name)); });
  });
  XML_SetCharacterDataHandler(parser.get(), [](void* self, const char* piece, int length) {
    Session::run(self, [&](Collector& to) { to.add_text({piece, size_t(length)}); });
  });
  const XML_Status status = XML_Parse(parser.get(), text.data(), int(text.size()), XML_TRUE);
  if (session.failure) std::rethrow_exception(session.failure);
  if (status != XML_STATUS_OK) {
    throw Error(Status::bad_image, "the XML is broken at line " +
                                       std::to_string(XML_GetCurrentLineNumber(parser.get())) +
                                       " (" + XML_ErrorString(XML_GetErrorCode(parser.get())) +
                                       ')');
  }
  return session.collector.take();
}

}  // namespace recto::train
