#include "pdf/write/invisible_text.hpp"

#include <memory>
#include <optional>
#include <qpdf/QPDFPageObjectHelper.hh>
#include <set>

#include "pdf/qpdf/glyph_placer.hpp"
#include "pdf/write/changes.hpp"

namespace recto::pdf {
namespace {

// An operation that shows text.
struct Text {
  TextRun run;
  bool is_visible = false;  // Unless something covers it.
  bool is_searchable = true;
  // The glyphs that lie in the new layer's lines, less those that do not.
  int64_t repeated_lead = 0;
  bool has_replaced = false;  // It has glyphs in the part of the page that was read.
  bool has_others = false;    // It has glyphs outside that part.
  std::string others;         // The operands of a TJ that shows only those, and ends where all do.
  std::string line_start;     // What the operators ' and " do before they show text.
};

// An operation that bears on what may be removed.
struct Step {
  enum class Kind : uint8_t { text, object, paint, new_line, save, restore, mark, tag, end_mark };

  Kind kind;
  size_t begin;  // In the content.
  size_t end;
  std::unique_ptr<Text> text{};
  std::string name{};  // Of an object, which is an image or a form. Empty for an inline image.
  std::unique_ptr<GraphicsState> state{};  // In which that is drawn.
  std::optional<std::string> replacement{};
  bool is_gone = false;  // Its replacement neither draws nor moves later text.
};

using Kind = Step::Kind;

// The part of the page that a scan will cover. It learns of the images from last to first.
class Cover {
 public:
  explicit Cover(const Rectangle& page) : page_(page), slack_(page.width() / 200) {}

  // Stripes that touch make one scan, and a scan takes up at least half of the page.
  void add(const Object& object, const GraphicsState& state) {
    area_ += unit_square.mapped(state.to_page).within(page_).area();
    const Rectangle image =
        is_true(member(object, "/ImageMask")) ? Rectangle{} : state.opaque_part(object);
    if (image.empty()) return;
    const Rectangle both = stripes_.united(image);
    const double uncovered =
        both.area() - (stripes_.area() + image.area() - stripes_.within(image).area());
    stripes_ = !stripes_.empty() && uncovered < both.area() / 2000 ? both : image;
    if (stripes_.area() > std::max(scan_.area(), page_.area() / 2)) scan_ = stripes_;
  }

  // Opaque or not.
  [[nodiscard]] bool has_scan() const { return area_ > page_.area() / 2; }

  // The slack is for the rounding of an image's size.
  [[nodiscard]] bool hides(const Rectangle& box) const {
    return !scan_.empty() && (scan_.contains(page_, slack_) || scan_.contains(box, 0));
  }

 private:
  Rectangle page_;
  double slack_;
  double area_ = 0;  // Of all images.
  Rectangle stripes_;
  Rectangle scan_;  // Its opaque part.
};

// A tag is marked content to which the document's structure refers.
bool begins_tag(const Operation& operation, const Resources& resources) {
  const Object properties = resources.find("/Properties", operation.operand(0).getValue());
  return !member(properties, "/MCID").isNull() ||
         std::ranges::count(operation.operands, "/MCID", &QPDFTokenizer::Token::getValue) > 0;
}

// A stencil paints only some of its pixels.
bool is_inline_stencil(const Operation& operation) {
  return std::ranges::any_of(operation.operands, [](const auto& token) {
    return token.getValue() == "/IM" || token.getValue() == "/ImageMask";
  });
}

std::optional<Kind> kind_of(const Operation& operation, const Resources& resources) {
  if (operation.shows_text()) return Kind::text;
  if (operation.starts_line() || operation.name == "ET") return Kind::new_line;
  if (operation.name == "ID") return is_inline_stencil(operation) ? Kind::paint : Kind::object;
  if (operation.is_among("S s f F f* B B* b b* sh")) return Kind::paint;
  if (operation.name == "Do") return Kind::object;
  if (operation.name == "q") return Kind::save;
  if (operation.name == "Q") return Kind::restore;
  if (operation.name == "BDC" && begins_tag(operation, resources)) return Kind::tag;
  if (operation.is_among("BDC BMC")) return Kind::mark;
  if (operation.name == "EMC") return Kind::end_mark;
  return std::nullopt;
}

bool lies_in(const Glyph& glyph, std::span<const Rectangle> parts) {
  const auto [x, y] = glyph.box.centre();
  const Rectangle centre{x, y, x, y};
  return std::ranges::any_of(parts,
                             [&](const Rectangle& part) { return part.contains(centre, 0); });
}

// Whether it begins marked content that unsearchable() wrote.
bool has_empty_actual_text(const Operation& operation) {
  return operation.name == "BDC" && operation.operands.size() == 5 &&
         operation.operand(2).getValue() == "/ActualText" &&
         operation.operand(1).getValue().empty();
}

// A q ... Q that held only the removed text goes whole, so that layers leave nothing behind however
// often they are replaced. Marked content loses its markers, or its /ActualText could be found.
// Tags stay, except one that `taken` is set to. Returns whether anything is left to draw.
bool remove_emptied_groups(std::vector<Step>& steps, const Step** taken) {
  struct Group {
    Step* first;
    size_t removed;
    size_t kept;
    size_t open_marks;
  };
  std::vector<Group> saves;
  std::vector<Group> marks;
  size_t removed = 0;
  size_t kept = 0;
  const auto close = [&](std::vector<Group>& groups) {
    const Group group = groups.back();
    groups.pop_back();
    return removed > group.removed && kept == group.kept && marks.size() == group.open_marks;
  };
  for (Step& step : steps) {
    const Group here{&step, removed, kept, marks.size()};
    if (step.kind == Kind::text || step.kind == Kind::paint || step.kind == Kind::object) {
      ++(step.is_gone ? removed : kept);
    } else if (step.kind == Kind::save) {
      saves.push_back(here);
    } else if (step.kind == Kind::mark || step.kind == Kind::tag) {
      marks.push_back(here);
    } else if (step.kind == Kind::restore && !saves.empty()) {
      Step& first = *saves.back().first;
      if (!close(saves)) continue;
      first.end = step.end;
      first.replacement = "";
    } else if (step.kind == Kind::end_mark && !marks.empty()) {
      Step& first = *marks.back().first;
      const bool emptied = close(marks);
      if (emptied && first.kind == Kind::tag && taken != nullptr && *taken == nullptr)
        *taken = &first;
      if (first.kind == Kind::tag && (taken == nullptr || *taken != &first)) {
        ++kept;
      } else if (emptied) {
        first.replacement = step.replacement = "";
      }
    }
  }
  return kept > 0;
}

std::optional<std::string> with_replacements(const std::string& content,
                                             const std::vector<Step>& steps) {
  std::string result;
  size_t copied = 0;
  for (const Step& step : steps) {
    if (!step.replacement || step.begin < copied) continue;
    result.append(content, copied, step.begin - copied) += ' ' + *step.replacement + ' ';
    copied = step.end;
  }
  if (copied == 0) return std::nullopt;
  result.append(content, copied);
  return result.erase(0, result.find_first_not_of(" \n"));
}

class Cleaner {
 public:
  struct Result {
    std::optional<std::string> content;  // If it changed.
    bool draws = true;
    std::string tag;
  };

  Cleaner(QPDF& file, const Rectangle& page_box, const TextLayer& successor, const Limits& limits)
      : file_(file), cover_(page_box), successor_(successor), limits_(limits) {}

  // Content that cannot be decoded whole is left as it is.
  Result clean(const Object& streams, const Resources& resources, const GraphicsState& start) {
    std::string content;
    Budget budget(limits_, {});
    for (const Object& stream : items(streams)) {
      if (!append_decoded(stream, budget, content)) return {};
      if (!content.ends_with('\n')) content += '\n';
    }
    std::vector<Step> steps = steps_of(content, resources, start);
    Following following = Following::nothing;
    for (size_t i = steps.size(); i-- > 0;) {
      Step& step = steps[i];
      if (step.kind == Kind::object) clean_object(step, resources);
      if (step.kind == Kind::text) {
        clean_text(step, {&content[step.begin], step.end - step.begin}, following);
      }
      if (step.kind == Kind::new_line || (step.text && !step.text->line_start.empty())) {
        following = Following::nothing;
      }
    }
    const Step* tag = nullptr;
    const bool draws = remove_emptied_groups(steps, open_forms_.empty() ? &tag : nullptr);
    return {with_replacements(content, steps), draws,
            tag != nullptr ? content.substr(tag->begin, tag->end - tag->begin) : ""};
  }

  [[nodiscard]] bool changed_forms() const { return changed_forms_; }

 private:
  // The text that stays on the rest of a line. It starts where the text before it ends.
  enum class Following : uint8_t { nothing, invisible, visible };

  std::vector<Step> steps_of(const std::string& content, const Resources& resources,
                             const GraphicsState& start) {
    std::vector<Step> steps;
    StateTracker tracker(start);
    bool is_searchable = true;
    for_each_operation(content, {}, [&](const Operation& operation) {
      tracker.follow(operation, resources);
      const std::optional<Kind> kind = kind_of(operation, resources);
      const char* const source = operation.source.data();
      const bool is_supplied = std::less()(source, content.data()) ||
                               !std::less()(source, content.data() + content.size());
      if (!kind || is_supplied) return;
      const auto begin = size_t(source - content.data());
      Step& step = steps.emplace_back(Step{*kind, begin, begin + operation.source.size()});
      if (kind == Kind::text) step.text = text_of(operation, tracker.state, is_searchable);
      if (kind == Kind::object) step.state = std::make_unique<GraphicsState>(tracker.state);
      if (operation.name == "Do") step.name = operation.operand(0).getValue();
      is_searchable = !has_empty_actual_text(operation);
    });
    return steps;
  }

  std::unique_ptr<Text> text_of(const Operation& operation, GraphicsState& state,
                                bool is_searchable) {
    auto text = std::make_unique<Text>();
    text->is_visible = state.shows_text();
    text->is_searchable = is_searchable;
    if (operation.name == "\"") {
      text->line_start =
          operand(state.text.word_spacing) + "Tw " + operand(state.text.character_spacing) + "Tc ";
    }
    if (operation.starts_line()) text->line_start += "T* ";
    double skipped = 0;
    text->run = placer_.place(operation, state, [&](const Glyph& glyph) {
      if (!glyph.code.empty()) text->repeated_lead += lies_in(glyph, successor_.lines) ? 1 : -1;
      if (glyph.code.empty() || !successor_.read || lies_in(glyph, *successor_.read)) {
        text->has_replaced = text->has_replaced || !glyph.code.empty();
        skipped += glyph.displacement;
        return;
      }
      text->has_others = true;
      if (skipped != 0) text->others += operand(std::exchange(skipped, 0));
      text->others += '<' + QUtil::hex_encode(std::string(glyph.code)) + '>';
    });
    if (skipped != 0) text->others += operand(skipped);
    return text;
  }

  void clean_text(Step& step, std::string_view source, Following& following) const {
    const Text& text = *step.text;
    const bool is_visible = text.is_visible && !cover_.hides(text.run.box);
    // Text under a scan with a mask or a skew may show, so it has to stay. If it did show as text,
    // the new layer would not have its line.
    const bool is_repeated =
        text.repeated_lead > 0 && (successor_.replaces_own_text || cover_.has_scan());
    const bool is_replaced = text.has_replaced || !text.has_others;
    if (is_replaced && !is_visible && (text.run.is_exact || following != Following::visible)) {
      step.is_gone = !text.has_others && following == Following::nothing;
      step.replacement = text.line_start + (step.is_gone ? "" : '[' + text.others + "]TJ");
      if (!text.has_others) return;
    } else if (text.has_replaced && !text.has_others && text.is_searchable &&
               (!is_visible || is_repeated)) {
      step.replacement = unsearchable(source);
    }
    following = std::max(following, is_visible ? Following::visible : Following::invisible);
  }

  void clean_object(Step& step, const Resources& outer) {
    Object object = step.name.empty() ? Object::newNull() : outer.find("/XObject", step.name);
    if (object.isFormXObject()) return clean_form(step, object, outer);
    if (step.name.empty() || object.isStream()) cover_.add(object, *step.state);
  }

  void clean_form(Step& step, const Object& form, const Resources& outer) {
    if (open_forms_.size() >= deepest_form || forms_left_ == 0) return;
    // A form that is drawn many times, as the marks of a chart are, is parsed once.
    const QPDFObjGen id = form.getObjGen();
    const bool in_plain_state = step.state->shows_text() && !cover_.has_scan();
    if ((in_plain_state && unchanged_forms_.contains(id)) || !open_forms_.insert(id).second) return;
    --forms_left_;
    const Result result =
        clean(form, {member(form, "/Resources"), &outer}, step.state->inside(form));
    open_forms_.erase(id);
    if (result.content) {
      changed_forms_ = true;
      step.is_gone = !result.draws;
      step.replacement = result.draws ? add_copy(form, *result.content, outer) + " Do" : "";
    } else if (in_plain_state) {
      unchanged_forms_.insert(id);
    }
  }

  // Returns its name among the resources.
  std::string add_copy(Object form, const std::string& content, const Resources& resources) {
    Object copy = new_deflated_stream(file_, content);
    for (const auto& [key, value] : form.getDict().getDictAsMap()) {
      if (key == "/Length" || key == "/Filter" || key == "/DecodeParms" || key == "/DL") continue;
      copy.getDict().replaceKey(key, value);
    }
    const Resources* level = &resources;
    while (!member(level->dictionary, "/XObject").isDictionary()) level = level->outer;
    int suffix = copy.getObjectID();
    std::string name = Object(level->dictionary).getUniqueResourceName("/Form", suffix);
    member(level->dictionary, "/XObject").replaceKey(name, copy);
    return name;
  }

  QPDF& file_;
  Cover cover_;
  const TextLayer& successor_;
  Limits limits_;
  GlyphPlacer placer_;
  std::set<QPDFObjGen> open_forms_;
  std::set<QPDFObjGen> unchanged_forms_;
  int forms_left_ = 10'000;  // Forms that draw forms can multiply without bound.
  bool changed_forms_ = false;
};

}  // namespace

std::string remove_invisible_text(QPDF& file, Object page, const TextLayer& successor,
                                  const Limits& limits) {
  const Rectangle box = frame_of(page).box;
  Cleaner cleaner(file, box, successor, limits);
  const Cleaner::Result result =
      cleaner.clean(member(page, "/Contents"), {inherited(page, "/Resources")}, {box});
  if (!result.content) return {};
  page.replaceKey("/Contents", new_deflated_stream(file, *result.content));
  if (cleaner.changed_forms()) QPDFPageObjectHelper(page).removeUnreferencedResources();
  return result.tag;
}

}  // namespace recto::pdf
