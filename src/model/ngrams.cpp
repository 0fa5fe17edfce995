#include "model/ngrams.hpp"

#include <algorithm>

namespace recto {
namespace {

constexpr std::string_view signature{"Recto n-grams\n\0\0", 16};
constexpr uint32_t version = 1;
constexpr int longest_context = 6;
constexpr int cost_unit = 1024 / 16;
constexpr int unseen_letter = 12 * 1024;

uint64_t last(uint64_t labels, int count) { return labels & ((uint64_t{1} << 8 * count) - 1); }

uint32_t number_at(std::span<const uint8_t> numbers, size_t index) {
  return load_little_endian<uint32_t>(numbers.data() + 4 * index);
}

int cost_of(uint32_t entry) { return int(entry >> 8 & 0xFF) * cost_unit; }
int backoff_of(uint32_t entry) { return int8_t(entry & 0xFF) * cost_unit; }

}  // namespace

NgramModel::NgramModel(ByteReader& reader)
    : name_(as_text(reader.take(4)).substr(0, 3)),
      buckets_(reader.u32()),
      starts_(reader.take(4 * (uint64_t{buckets_} + 1))),
      entries_(reader.take(4 * uint64_t{number_at(starts_, buckets_)})) {}

std::optional<uint32_t> NgramModel::entry_of(uint64_t labels) const {
  constexpr uint64_t multiplier = 0x9E3779B97F4A7C15;
  uint64_t hash = labels * multiplier;
  hash = (hash ^ hash >> 29) * multiplier;
  const auto bucket = size_t((hash >> 32) * buckets_ >> 32);
  const uint32_t end = number_at(starts_, bucket + 1);
  for (uint32_t i = number_at(starts_, bucket); i < end; ++i) {
    if (const uint32_t entry = number_at(entries_, i); (entry ^ uint32_t(hash)) >> 16 == 0)
      return entry;
  }
  return std::nullopt;
}

int NgramModel::advance(NgramContext& context, Label label) const {
  int cost = 0;
  for (int length = context.length; length >= 0; --length) {
    const uint64_t before = last(context.labels, length);
    const uint64_t labels = before << 8 | label;
    if (const auto entry = entry_of(labels)) {
      context = {labels, length + 1, backoff_of(*entry)};
      if (length == longest_context) {
        const uint64_t kept = last(labels, length);
        context = {kept, length, backoff_of(entry_of(kept).value_or(0))};
      }
      return cost + cost_of(*entry);
    }
    if (length == context.length) {
      cost += context.backoff;
    } else if (length > 0) {
      cost += backoff_of(entry_of(before).value_or(0));
    }
  }
  context = {};
  return cost + unseen_letter;
}

NgramContext NgramModel::word_start() const {
  NgramContext context;
  advance(context, word_end);
  return context;
}

Ngrams::Ngrams(std::span<const uint8_t> file) {
  ByteReader reader(file, Status::bad_model, "the file of n-grams");
  if (as_text(reader.take(signature.size())) != signature || reader.u32() != version) {
    throw Error(Status::bad_model, "the file of n-grams is not of version 1",
                "make it again with models/languages.py");
  }
  for (uint32_t count = reader.u32(); count > 0; --count) letters_.push_back(reader.u32());
  for (uint32_t count = reader.u32(); count > 0; --count) languages_.emplace_back(reader);
}

Label Ngrams::label_of(char32_t code) const {
  const auto found = std::ranges::lower_bound(letters_, uint32_t{code} << 8);
  return found != letters_.end() && *found >> 8 == code ? Label(*found) : no_label;
}

const NgramModel* Ngrams::find(std::string_view name) const {
  const auto found = std::ranges::find(languages_, name, &NgramModel::name);
  return found == languages_.end() ? nullptr : &*found;
}

}  // namespace recto
