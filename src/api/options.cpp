// The options of engines and of reading.
#include <algorithm>

#include "api/boundary.hpp"
#include "api/objects.hpp"
#include "base/text_file.hpp"

using namespace recto;
using namespace recto::api;

struct recto_cancel {
  std::shared_ptr<std::atomic<bool>> flag = std::make_shared<std::atomic<bool>>(false);
};

namespace {

bool is_pattern(recto_hint_kind kind) { return choose(kind, {false, true}); }

Box checked_region(const recto_box& region) {
  const Box box{std::max(region.left, 0), std::max(region.top, 0), region.right, region.bottom};
  require(!box.empty());
  return box;
}

}  // namespace

recto_engine_options* recto_engine_options_new() { return new_or_null<recto_engine_options>(); }

void recto_engine_options_free(recto_engine_options* options) { delete options; }

recto_status recto_engine_options_set_languages(recto_engine_options* options,
                                                const char* languages) {
  return set(options, [&](EngineConfig& o) { o.languages = required_text(languages); });
}

recto_status recto_engine_options_set_model_folder(recto_engine_options* options,
                                                   const char* folder) {
  return set(options, [&](EngineConfig& o) { o.model_folder = required_text(folder); });
}

recto_status recto_engine_options_set_threads(recto_engine_options* options, int threads) {
  return set(options, [&](EngineConfig& o) {
    require(threads >= 0);
    o.threads = threads;
  });
}

recto_status recto_engine_options_set_device(recto_engine_options* options, const char* device) {
  return set(options, [&](EngineConfig& o) {
    const std::optional<DeviceChoice> choice = parse_device(required_text(device));
    require(choice.has_value());
    o.device = choice;
  });
}

recto_status recto_engine_options_set_characters(recto_engine_options* options,
                                                 recto_character_list list,
                                                 const char* characters) {
  return set(options, [&](EngineConfig& o) {
    *choose(list, {&o.decode.whitelist, &o.decode.blacklist, &o.decode.unblacklist}) =
        required_text(characters);
  });
}

recto_status recto_engine_options_add_hint(recto_engine_options* options, recto_hint_kind kind,
                                           const char* text) {
  return set(options, [&](EngineConfig& o) {
    // Those that come from no file make one list, so that they share its limit on warnings.
    std::vector<UserList>& lists = o.decode.user_lists;
    const std::string line = std::string(required_text(text)) + '\n';
    if (lists.empty() || !lists.back().file.empty() || lists.back().patterns != is_pattern(kind)) {
      lists.push_back({"", is_pattern(kind)});
    }
    lists.back().text += line;
  });
}

recto_status recto_engine_options_load_hints(recto_engine_options* options, recto_hint_kind kind,
                                             const char* path, recto_error** error) {
  return guarded(error, [&] {
    const bool patterns = is_pattern(kind);
    std::vector<UserList>& lists = required(options).decode.user_lists;
    lists.push_back({read_text_file(required_text(path)), patterns, path});
  });
}

recto_status recto_engine_options_use_dictionary(recto_engine_options* options,
                                                 recto_dictionary dictionary, int use) {
  return set(options, [&](EngineConfig& o) {
    *choose(dictionary, {&o.decode.word_dictionary, &o.decode.number_dictionary,
                         &o.decode.punctuation_dictionary}) = use != 0;
  });
}

recto_status recto_engine_options_set_limit(recto_engine_options* options, recto_limit limit,
                                            int64_t value) {
  return set(options, [&](EngineConfig& o) {
    require(value > 0);
    o.limits.*choose(limit, limit_fields) = value;
  });
}

recto_cancel* recto_cancel_new() { return new_or_null<recto_cancel>(); }

void recto_cancel_request(recto_cancel* cancel) {
  if (cancel != nullptr) *cancel->flag = true;
}

void recto_cancel_free(recto_cancel* cancel) { delete cancel; }

recto_read_options* recto_read_options_new() { return new_or_null<recto_read_options>(); }

void recto_read_options_free(recto_read_options* options) { delete options; }

recto_status recto_read_options_set_layout(recto_read_options* options, recto_layout layout) {
  return set(options, [&](JobOptions& o) {
    using enum LayoutMode;
    o.read.layout =
        choose(layout, {automatic, column, block, vertical_block, line, line, sparse, raw_line});
  });
}

recto_status recto_read_options_set_effort(recto_read_options* options, recto_effort effort) {
  return set(options, [&](JobOptions& o) {
    o.read.effort = choose(effort, {Effort::normal, Effort::fast, Effort::best});
  });
}

recto_status recto_read_options_set_force_ocr(recto_read_options* options, int on) {
  return set(options, [&](JobOptions& o) { o.force_ocr = on != 0; });
}

recto_status recto_read_options_set_region(recto_read_options* options, const recto_box* region) {
  return set(options, [&](JobOptions& o) {
    o.regions = region != nullptr ? std::vector{checked_region(*region)} : std::vector<Box>{};
  });
}

recto_status recto_read_options_add_region(recto_read_options* options, const recto_box* region) {
  return set(options,
             [&](JobOptions& o) { o.regions.push_back(checked_region(required(region))); });
}

recto_status recto_read_options_set_timeout(recto_read_options* options, int64_t milliseconds) {
  return set(options, [&](JobOptions& o) {
    require(milliseconds >= 0);
    // A longer time could overflow the clock.
    constexpr std::chrono::milliseconds century = std::chrono::years(100);
    o.timeout = std::min(std::chrono::milliseconds(milliseconds), century);
  });
}

recto_status recto_read_options_set_cancel(recto_read_options* options,
                                           const recto_cancel* cancel) {
  return set(options,
             [&](JobOptions& o) { o.cancelled = cancel != nullptr ? cancel->flag : nullptr; });
}

recto_status recto_read_options_set_progress(recto_read_options* options, recto_progress* progress,
                                             void* context) {
  return set(options, [&](JobOptions& o) {
    o.progress = nullptr;
    if (progress == nullptr) return;
    o.progress = [=](size_t page, int percent) { progress(context, page, percent); };
  });
}
