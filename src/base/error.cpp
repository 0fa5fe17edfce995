#include "base/error.hpp"

#include <utility>

namespace recto {
namespace {

struct LimitWords {
  const char* constant;
  const char* unit;
  const char* large_unit;  // Used if the limit is a whole number of them.
  int64_t large_size;
};

// In the order of Limit.
constexpr LimitWords limit_words[] = {
    {"RECTO_LIMIT_PAGE_PIXELS", "pixels", "megapixels", 1'000'000},
    {"RECTO_LIMIT_MODEL_BYTES", "bytes", "MiB", 1 << 20},
    {"RECTO_LIMIT_LINE_COLUMNS", "columns", "columns", 1},
    {"RECTO_LIMIT_PAGE_MEMORY", "bytes of memory", "MiB of memory", 1 << 20},
    {"RECTO_LIMIT_PAGES", "pages", "pages", 1},
};

std::string amounts(const Excess& excess) {
  const LimitWords& words = limit_words[size_t(excess.limit)];
  const bool large = excess.allowed % words.large_size == 0;
  const int64_t size = large ? words.large_size : 1;
  return std::to_string((excess.need - 1) / size + 1) + " " +
         (large ? words.large_unit : words.unit) + " and the limit is " +
         std::to_string(excess.allowed / size);
}

}  // namespace

std::string describe(const ErrorParts& parts, std::string_view limit_name) {
  std::string text = parts.file;
  if (parts.page > 0) text += ", page " + std::to_string(parts.page);
  if (parts.line > 0) text += ", line " + std::to_string(parts.line);
  if (!text.empty()) text += ": ";
  text += parts.cause;
  if (parts.excess) text += " " + amounts(*parts.excess);
  if (!parts.remedy.empty()) text += "; " + parts.remedy;
  if (parts.excess) {
    text += " or raise ";
    text += limit_name.empty() ? limit_words[size_t(parts.excess->limit)].constant : limit_name;
  }
  return text;
}

Error::Error(ErrorParts parts)
    : runtime_error(describe(parts)), parts_(std::make_shared<ErrorParts>(std::move(parts))) {}

Error::Error(Status status, std::string cause, std::string remedy)
    : Error(ErrorParts{status, std::move(cause), std::move(remedy)}) {}

Error::Error(const Excess& excess, std::string subject, std::string remedy)
    : Error(ErrorParts{.status = Status::limit,
                       .cause = std::move(subject),
                       .remedy = std::move(remedy),
                       .excess = excess}) {}

Error Error::in_file(std::string file, int page) const {
  if (!parts_->file.empty()) return *this;
  ErrorParts parts = *parts_;
  parts.file = std::move(file);
  parts.page = page;
  return Error(std::move(parts));
}

Error Error::at_line(std::string file, int line) const {
  if (!parts_->file.empty()) return *this;
  ErrorParts parts = *parts_;
  parts.file = std::move(file);
  parts.line = line;
  return Error(std::move(parts));
}

Error Error::with_remedy(std::string remedy) const {
  if (!parts_->remedy.empty()) return *this;
  ErrorParts parts = *parts_;
  parts.remedy = std::move(remedy);
  return Error(std::move(parts));
}

}  // namespace recto
