#include "engine/languages.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>

#include "base/text.hpp"
#include "decode/identify.hpp"
#include "decode/merge.hpp"
#include "decode/scripts.hpp"
#include "engine/confidence.hpp"
#include "engine/place.hpp"
#include "engine/recognise.hpp"
#include "engine/sureness.hpp"

namespace recto {
namespace {

constexpr size_t trial_lines = 6;
constexpr int fairly_read = 60 * percent;
constexpr int surely_read = 75 * percent;

std::vector<OtherScript> other_scripts_of(const PageRecord& page) {
  std::vector<Words> lines;
  for (const LineRecord& line : page.lines) lines.emplace_back(line.reading);
  return other_scripts(lines);
}

// The built-in model may take a script for something that is not text, and leave no marks.
std::optional<OtherScript> unmarked_script(const PageRecord& page) {
  constexpr size_t least_lines = 3;
  OtherScript script{.percent = 100};
  size_t long_lines = 0;
  for (size_t i = 0; i < page.lines.size(); ++i) {
    const LineShape& shape = page.lines[i].shape();
    const int heights = shape.box.width() / std::max(shape.height(), 1);
    if (shape.suspect || shape.letters < 8 || heights < 8) continue;
    ++long_lines;
    if (stats_of(page.lines[i].reading).confident_letters * 4 < heights &&
        sureness_of(page.lines[i]) < 90)
      script.lines.push_back(i);
  }
  if (script.lines.size() < least_lines || script.lines.size() * 4 < long_lines * 3) return {};
  return script;
}

// Models of one script read each other's languages with confidence, but do not know their words.
int known_percent(std::span<const Reading> readings) {
  int64_t known = 0;
  for (const Reading& reading : readings) {
    for (const ReadWord& word : reading)
      known += word.in_dictionary ? std::ssize(word.characters) : 0;
  }
  return int(known * 100 / std::max<int64_t>(stats_of(readings).characters, 1));
}

// A model is not to be judged by how it reads the Latin words of a line.
void keep_words_at_marks(Reading& reading, const Reading& marked) {
  std::erase_if(reading, [&](const ReadWord& word) {
    const int middle = (word.left() + word.right()) / 2;
    return std::ranges::any_of(marked, [&](const ReadWord& latin) {
      return latin.unread_script == 0 && middle >= latin.left() && middle < latin.right();
    });
  });
}

// The one that reads a few of the script's longest lines best. One script may have been taken for
// another, so a model for another wins if it reads them well. Empty if there is none.
std::string best_model(const PageContext& context, const PageRecord& page,
                       const OtherScript& script) {
  std::vector<size_t> sample = script.lines;
  sort_by(sample, [&](size_t i) { return -page.lines[i].box.width(); });
  sample.resize(std::min(sample.size(), trial_lines));

  std::string best;
  int best_confidence = 0;
  int best_score = -1;
  const auto try_model = [&](const std::string& model, int least) {
    const PageContext trial(context.engine.with_languages(model), {}, context.deadline);
    std::vector<LineRequest> requests;
    for (const size_t i : sample) requests.push_back({&trial, &page.lines[i]});
    std::vector<Reading> readings = recognise(requests, {.unrestricted = true});
    for (size_t i = 0; i < sample.size() && script.percent < 50; ++i)
      keep_words_at_marks(readings[i], page.lines[sample[i]].reading);
    const int confidence = stats_of(readings).mean();
    const int score = confidence + known_percent(readings) * percent;
    if (score <= best_score || confidence < least) return;
    std::tie(best, best_confidence, best_score) = std::tuple(model, confidence, score);
  };
  const std::vector<std::string> folders = context.engine.folders().all();
  if (script.profile != nullptr) {
    // A whole page may still be upside down.
    const int least = script.percent >= 50 ? 0 : fairly_read;
    for (const std::string& model : models_for(*script.profile, folders)) try_model(model, least);
  }
  const bool in_doubt = best_confidence < 50 * percent;
  for (const ScriptProfile& other : script_profiles.subspan(1)) {
    const bool is_alike = other.square && script.profile != nullptr && script.profile->square;
    if (&other == script.profile || other.letters.bounds.empty() || !(in_doubt || is_alike))
      continue;
    const std::vector<std::string> models = models_for(other, folders);
    if (!models.empty()) try_model(models[0], surely_read);
  }
  return best;
}

std::string main_language(const EngineCore& engine, const PageRecord& page) {
  std::vector<size_t> letters(engine.language_names().size());
  for (const LineRecord& line : page.lines) {
    for (const ReadWord& word : line.reading) letters[word.language_name] += word.characters.size();
  }
  return engine.language_names()[std::ranges::max_element(letters) - letters.begin()];
}

PageRecord with_marked_lines_read(const PageContext& context, PageRecord page,
                                  const RecogniseOptions& options) {
  std::vector<LineRequest> requests;
  for (const LineRecord& line : page.lines) {
    if (has_unread_script(line.reading)) requests.push_back({&context, &line});
  }
  std::vector<Reading> readings = recognise(requests, options);
  context.deadline.check();
  for (size_t i = 0; i < requests.size(); ++i)
    page.lines[requests[i].line - page.lines.data()].reading = std::move(readings[i]);
  return page;
}

std::string remedy_for(const EngineCore& engine, const ScriptProfile* script) {
  if (script == nullptr) return "install a model for its language, and name that language";
  const std::vector<std::string> models = models_for(*script, engine.folders().all());
  if (!models.empty()) return "add its language, such as \"" + models[0] + '"';
  return how_to_install(split(script->languages)[0]) + ", or another model for that script";
}

// The text that a PDF shows has not been through the decoder.
void identify_own_text(const Language& model, std::vector<Line*> lines) {
  std::erase_if(lines, [](const Line* line) { return !line->words.front().from_pdf; });
  if (lines.empty() || model.decoder.languages().size() < 2) return;
  std::vector<Spelt> spelt;
  for (const Line* line : lines) {
    std::string text;
    for (const Word& word : line->words) text += word.text + ' ';
    spelt.push_back(spelt_words(text));
  }
  const std::vector<int> found = identify_languages(spelt, model.decoder.languages());
  for (size_t i = 0; i < lines.size(); ++i) {
    for (Word& word : lines[i]->words) word.language = model.first_name + found[i];
  }
}

}  // namespace

ModelChoice choose_models(const PageContext& context, const PageRecord& page) {
  const EngineCore& engine = context.engine;
  if (!engine.chooses_models()) return {};
  std::string others;
  int share = 0;
  std::vector<OtherScript> scripts = other_scripts_of(page);
  // Where characters are barred, Latin print reads as badly as any other.
  if ((scripts.empty() || scripts[0].percent < 50) && !engine.restricts_characters()) {
    if (const std::optional<OtherScript> unmarked = unmarked_script(page)) scripts = {*unmarked};
  }
  for (const OtherScript& script : scripts) {
    const std::string model = best_model(context, page, script);
    if (model.empty()) continue;
    others += '+' + model;
    share += script.percent;
  }
  const std::string language = main_language(engine, page);
  const bool has_own = has_model(language, engine.folders().own);
  const std::string latin = has_own ? language : std::string(automatic_name);
  if (share >= 50) return {&engine.with_languages(others.substr(1) + '+' + latin), true};
  if (others.empty() && !has_own) return {};
  return {&engine.with_languages(latin + others), has_own};
}

PageRecord read_other_scripts(const PageContext& context, PageRecord page) {
  return with_marked_lines_read(context, std::move(page), {});
}

std::vector<Warning> take_out_other_scripts(const PageContext& context, const Raster& raster,
                                            PageRecord& page) {
  std::vector<Warning> warnings;
  for (const OtherScript& script : other_scripts_of(page)) {
    Box box;
    for (const size_t i : script.lines) {
      LineRecord& line = page.lines[i];
      box = united(box, RasterMapping(line.source->image, raster.luma.size())(line.shape().box));
      remove_unread_words(line.reading);
    }
    const std::string name =
        script.profile != nullptr ? std::string(script.profile->report_name()) : "another";
    warnings.push_back({WarningKind::unread_text, box,
                        "text in " + name + " script was left out of " +
                            std::to_string(script.lines.size()) +
                            (script.lines.size() == 1 ? " line; " : " lines; ") +
                            remedy_for(context.engine, script.profile)});
  }
  if (!warnings.empty()) {
    for (LineRecord& line : page.lines) remove_unread_words(line.reading);
  }
  page = with_marked_lines_read(context, std::move(page), {.latin_only = true});
  return warnings;
}

void name_languages(const EngineCore& engine, Page& page) {
  std::vector<Line*> lines;
  for (Block& block : page.blocks) {
    for (Paragraph& paragraph : block.paragraphs) {
      for (Line& line : paragraph.lines) lines.push_back(&line);
    }
  }
  identify_own_text(engine.language(0), lines);
  const auto for_each_word = [&](const auto& visit) {
    for (Line* const line : lines) std::ranges::for_each(line->words, visit);
  };
  const std::vector<std::string>& names = engine.language_names();
  std::vector<int64_t> letters(names.size());
  for_each_word([&](const Word& word) { letters[word.language] += int64_t(word.text.size()); });
  if (const auto most = std::ranges::max_element(letters); *most > 0)
    page.language = names[most - letters.begin()];

  std::vector<int> listed;
  for (size_t i = 0; i < engine.language_count() + (engine.implies_latin() ? 1 : 0); ++i) {
    const Language& model = engine.language(i);
    std::vector<int> own(std::max<size_t>(model.decoder.languages().size(), 1));
    std::iota(own.begin(), own.end(), model.first_name);
    if (model.any_language) {
      std::erase_if(own, [&](int name) { return letters[name] == 0; });
      sort_by(own, [&](int name) { return -letters[name]; });
    }
    listed.insert(listed.end(), own.begin(), own.end());
  }
  for (const int name : listed) page.languages.push_back(names[name]);
  for_each_word([&](Word& word) {
    word.language = int(std::ranges::find(listed, word.language) - listed.begin());
  });
}

}  // namespace recto
