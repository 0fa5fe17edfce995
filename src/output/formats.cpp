#include "output/formats.hpp"

#include "base/error.hpp"
#include "output/text.hpp"
#include "output/tsv.hpp"

namespace recto {
namespace {

constexpr Format table[] = {
    {"txt", ".txt", "plain text", make_text_writer},
    {"tsv", ".tsv", "a row for each block, paragraph, line and word", make_tsv_writer},
};

}  // namespace

std::span<const Format> formats() { return table; }

const Format& find_format(std::string_view name) {
  std::string known;
  for (const Format& format : table) {
    if (name == format.name) return format;
    known += (known.empty() ? "" : ", ") + std::string(format.name);
  }
  throw Error(Status::argument,
              "there is no format '" + std::string(name) + "'; choose one of " + known);
}

}  // namespace recto
