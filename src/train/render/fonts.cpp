#include "train/render/fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <hb-ot.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <bit>
#include <filesystem>
#include <tuple>

#include "base/error.hpp"
#include "base/file.hpp"

namespace recto::train {
namespace {

namespace fs = std::filesystem;

template <auto destroy>
struct Deleter {
  void operator()(auto* object) const { destroy(object); }
};

using Blob = std::unique_ptr<hb_blob_t, Deleter<hb_blob_destroy>>;
using Face = std::unique_ptr<hb_face_t, Deleter<hb_face_destroy>>;

hb_font_t* open_font(hb_blob_t* file, int index) {
  const Face face(hb_face_create(file, unsigned(index)));
  hb_font_t* const font = hb_font_create(face.get());
  hb_font_set_scale(font, Font::units, Font::units);
  hb_font_make_immutable(font);
  return font;
}

// The typographic name if there is one, which does not split a family by weight or width.
std::string name_of(hb_face_t* face, hb_ot_name_id_t typographic, hb_ot_name_id_t basic) {
  std::array<char, 128> text{};
  for (const hb_ot_name_id_t id : {typographic, basic}) {
    unsigned size = text.size();
    if (hb_ot_name_get_utf8(face, id, HB_LANGUAGE_INVALID, &size, text.data()) > 0) break;
  }
  return text.data();
}

bool is_outline_font(hb_face_t* face) {
  const auto has_table = [&](const char* tag) {
    const Blob table(hb_face_reference_table(face, hb_tag_from_string(tag, 4)));
    return hb_blob_get_length(table.get()) > 0;
  };
  return std::ranges::all_of(std::array{"cmap", "head", "hmtx", "maxp"}, has_table) &&
         ((has_table("glyf") && has_table("loca")) || has_table("CFF ") || has_table("CFF2"));
}

// A Latin letter with its last accent taken off, or 0. Only the accent of Ľ lies within the bounds
// of its letter.
char32_t without_accent(char32_t code) {
  if (code < U'À' || code == U'Ľ' || (code > U'ȳ' && code < U'Ḁ') || code > U'ỹ') return 0;
  hb_codepoint_t letter = 0;
  hb_codepoint_t accent = 0;
  return hb_unicode_decompose(hb_unicode_funcs_get_default(), code, &letter, &accent) ? letter : 0;
}

// Many fixed-width fonts lack the flag that says so.
uint8_t style_of(hb_font_t* font) {
  const auto advance = [&](char32_t code) {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font, code, &glyph) ? hb_font_get_glyph_h_advance(font, glyph)
                                                         : 0;
  };
  const bool slanted = hb_style_get_value(font, HB_STYLE_TAG_ITALIC) > 0 ||
                       hb_style_get_value(font, HB_STYLE_TAG_SLANT_ANGLE) != 0;
  return uint8_t((hb_style_get_value(font, HB_STYLE_TAG_WEIGHT) >= 600 ? bold : 0) |
                 (slanted ? italic : 0) |
                 (advance('i') > 0 && advance('i') == advance('M') ? fixed_width : 0));
}

using Descriptions = std::vector<Font::Description>;

using FontPointer = std::unique_ptr<hb_font_t, Deleter<hb_font_destroy>>;

// A variable font gives each of its named styles, but for hairlines, which wear would wipe out.
void add_styles(const std::string& path, hb_blob_t* file, int index, Descriptions& found) {
  constexpr float lightest_weight = 300;
  const FontPointer font(open_font(file, index));
  hb_face_t* const face = hb_font_get_face(font.get());
  if (!is_outline_font(face)) return;
  const std::string family =
      name_of(face, HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY, HB_OT_NAME_ID_FONT_FAMILY);
  const auto add = [&](int number, hb_ot_name_id_t variant, hb_font_t* styled) {
    found.push_back({path, number, family,
                     family + ' ' + name_of(face, variant, HB_OT_NAME_ID_FONT_SUBFAMILY),
                     style_of(styled)});
  };
  const size_t before = found.size();
  for (unsigned instance = 0; instance < hb_ot_var_get_named_instance_count(face); ++instance) {
    const int number = index | int(instance + 1) << 16;
    const FontPointer styled(open_font(file, number));
    if (hb_style_get_value(styled.get(), HB_STYLE_TAG_WEIGHT) < lightest_weight) continue;
    add(number, hb_ot_var_named_instance_get_subfamily_name_id(face, instance), styled.get());
  }
  if (found.size() == before) add(index, HB_OT_NAME_ID_TYPOGRAPHIC_SUBFAMILY, font.get());
}

// Adds nothing for a file that is not a font.
void add_faces(const std::string& path, int only_index, Descriptions& found) {
  const Blob file(hb_blob_create_from_file(path.c_str()));
  for (int index = 0; index < int(hb_face_count(file.get())); ++index) {
    if (only_index < 0 || index == only_index) add_styles(path, file.get(), index, found);
  }
}

void add_folder(const std::string& folder, Descriptions& found) {
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (std::error_code ignored; entry->is_regular_file(ignored)) {
      add_faces(entry->path().string(), -1, found);
    }
  }
  if (error) throw Error(Status::io, "cannot read the folder: " + error.message(), "check it");
}

// FcFontList() gives exact matches only, where FcFontMatch() would substitute another typeface.
void add_family(const std::string& family, Descriptions& found) {
  const std::unique_ptr<FcConfig, Deleter<FcConfigDestroy>> config(FcInitLoadConfigAndFonts());
  const std::unique_ptr<FcPattern, Deleter<FcPatternDestroy>> pattern(
      FcPatternBuild(nullptr, FC_FAMILY, FcTypeString, family.c_str(), nullptr));
  const std::unique_ptr<FcObjectSet, Deleter<FcObjectSetDestroy>> wanted(
      FcObjectSetBuild(FC_FILE, FC_INDEX, nullptr));
  const std::unique_ptr<FcFontSet, Deleter<FcFontSetDestroy>> matches(
      FcFontList(config.get(), pattern.get(), wanted.get()));
  for (int i = 0; matches && i < matches->nfont; ++i) {
    FcChar8* path = nullptr;
    int index = 0;
    FcPatternGetInteger(matches->fonts[i], FC_INDEX, 0, &index);
    if (FcPatternGetString(matches->fonts[i], FC_FILE, 0, &path) == FcResultMatch) {
      add_faces(reinterpret_cast<const char*>(path), index, found);
    }
  }
}

void add_fonts(const std::string& name, Descriptions& found) {
  const size_t before = found.size();
  const auto require_font = [&](const char* cause, const char* remedy) {
    if (found.size() == before) throw Error(Status::argument, cause, remedy);
  };
  std::error_code ignored;
  if (fs::is_directory(name, ignored)) {
    add_folder(name, found);
    require_font("it holds no TrueType or OpenType font", "check the name");
  } else if (fs::exists(name, ignored)) {
    FileBytes::open(name, INT64_MAX);  // HarfBuzz would not say why it cannot be read.
    add_faces(name, -1, found);
    require_font("it is not a TrueType or OpenType font with outlines, or is cut short",
                 "use a whole .ttf, .otf or .ttc file");
  } else {
    add_family(name, found);
    require_font("there is no such file, and no TrueType or OpenType family of that name",
                 "see fc-list for the installed ones");
  }
}

}  // namespace

Font::Font(Description description)
    : description_(std::move(description)),
      font_(open_font(Blob(hb_blob_create_from_file(description_.path.c_str())).get(),
                      description_.index),
            hb_font_destroy),
      bounds_(hb_face_get_glyph_count(hb_font_get_face(font_.get()))) {}

GlyphBounds Font::bounds(uint32_t glyph) const {
  using Packed = std::array<int16_t, 4>;
  if (glyph >= bounds_.size()) return {};
  uint64_t bits = bounds_[glyph].load(std::memory_order_relaxed);
  if (bits == 0) {
    hb_glyph_extents_t ink{};
    hb_font_get_glyph_extents(font_.get(), glyph, &ink);
    bits = ~std::bit_cast<uint64_t>(Packed{int16_t(ink.x_bearing), int16_t(ink.y_bearing),
                                           int16_t(ink.width), int16_t(ink.height)});
    bounds_[glyph].store(bits, std::memory_order_relaxed);
  }
  const auto [left, top, width, height] = std::bit_cast<Packed>(~bits);
  return {float(left) / units, float(left + width) / units, float(top + height) / units,
          float(top) / units};
}

bool Font::has(char32_t code) const {
  if (is_invisible(code)) return true;
  const auto bounds_of = [&](char32_t character) {
    hb_codepoint_t glyph = 0;
    return bounds(hb_font_get_nominal_glyph(font_.get(), character, &glyph) ? glyph : 0);
  };
  const GlyphBounds ink = bounds_of(code);
  if (ink.empty() || ink == bounds(0)) return false;
  const char32_t letter = without_accent(code);
  return letter == 0 || ink != bounds_of(letter);
}

FontSet::FontSet(std::span<const std::string> names) {
  Descriptions found;
  for (const std::string& name : names) with_file_named(name, 0, [&] { add_fonts(name, found); });
  std::ranges::sort(found, {}, [](const Font::Description& font) {
    return std::tie(font.family, font.name, font.path, font.index);
  });
  for (Font::Description& description : found) {
    const Font::Description* const last = fonts_.empty() ? nullptr : &fonts_.back().description();
    if (last != nullptr && last->path == description.path && last->index == description.index) {
      continue;
    }
    if (last == nullptr || last->family != description.family) families_.emplace_back();
    families_.back().push_back(&fonts_.emplace_back(std::move(description)));
  }
}

bool FontSet::has(char32_t code) const {
  return std::ranges::any_of(fonts_, [&](const Font& font) { return font.has(code); });
}

bool is_invisible(char32_t code) {
  return code == U' ' ||
         (code > 0x2000 && utf8proc_category(utf8proc_int32_t(code)) == UTF8PROC_CATEGORY_CF);
}

}  // namespace recto::train
