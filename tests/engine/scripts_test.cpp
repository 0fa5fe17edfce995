// Pages in other scripts and directions, and in several languages.
#include "engine/orientation.hpp"
#include "support/models.hpp"
#include "support/pages.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

struct Sample {
  const char* language;
  std::array<const char*, 2> fonts;
  std::array<const char*, 4> lines;
  double most_percent;  // The models differ in how well they read.

  // `count` lines from `first`, and round again.
  [[nodiscard]] std::string text(int first = 0, int count = 4) const {
    std::string joined = lines.at(first % 4);
    for (int i = 1; i < count; ++i) joined += std::string("\n") + lines.at((first + i) % 4);
    return joined;
  }
};

constexpr Sample english{"eng",
                         {"Noto Serif", "Noto Sans"},
                         {"The old bridge was closed for repairs", "so we took the long way round",
                          "and reached the village after dark,", "hungry and covered in dust."},
                         1};
constexpr Sample arabic{
    "ara",
    {"Noto Naskh Arabic", "Noto Sans Arabic"},
    {"ذهب الطالب إلى المدرسة في الصباح الباكر", "وكانت الشمس مشرقة فوق المدينة القديمة",
     "ثم عاد إلى البيت مع صديقه بعد الظهر", "وقرأ كتابا جديدا عن تاريخ العالم العربي"},
    1};
constexpr Sample hebrew{"heb",
                        {"Noto Serif Hebrew", "Noto Sans Hebrew"},
                        {"הילדים הלכו לבית הספר מוקדם בבוקר", "השמש זרחה מעל העיר העתיקה והים",
                         "אחרי הצהריים הם חזרו הביתה ברגל", "וקראו ספר חדש על תולדות העולם"},
                        1};
constexpr Sample hindi{"hin",
                       {"Noto Serif Devanagari", "Noto Sans Devanagari"},
                       {"बच्चे सुबह जल्दी उठकर विद्यालय जाते हैं", "गांव के पास एक बहुत पुरानी नदी बहती है",
                        "किसान अपने खेतों में दिन भर काम करते हैं", "शाम को सब लोग मिलकर खाना खाते हैं"},
                       1};
constexpr Sample thai{"tha",
                      {"Noto Serif Thai", "Noto Looped Thai"},
                      {"เด็กนักเรียนเดินไปโรงเรียนในตอนเช้า", "ที่หมู่บ้านนี้มีแม่น้ำสายเล็กไหลผ่าน",
                       "ชาวบ้านปลูกข้าวและผักไว้กินเอง", "ตอนเย็นทุกคนกลับมากินข้าวที่บ้าน"},
                      7};
constexpr Sample russian{
    "rus",
    {"Noto Serif", "Noto Sans"},
    {"Рано утром дети пошли в новую школу.", "За деревней течёт широкая тихая река,",
     "а на другом берегу начинается лес.", "Вечером вся семья собирается дома."},
    1};
constexpr Sample greek{"ell",
                       {"Noto Serif", "Noto Sans"},
                       {"Τα παιδιά πήγαν νωρίς στο σχολείο.", "Ο ήλιος έλαμπε πάνω από την πόλη",
                        "και η θάλασσα ήταν πολύ ήσυχη.", "Το βράδυ γύρισαν όλοι στο σπίτι."},
                       1};
constexpr Sample korean{
    "kor",
    {"Noto Serif CJK KR", "Noto Sans CJK KR"},
    {"아이들은 아침 일찍 학교에 갑니다", "마을 앞에는 작은 강이 흐르고 있습니다",
     "농부들은 하루 종일 밭에서 일합니다", "저녁에는 가족이 모여 식사를 합니다"},
    1.5};
constexpr Sample chinese{"chi_sim",
                         {"Noto Serif CJK SC", "Noto Sans CJK SC"},
                         {"孩子们每天早上一起走路去学校上课。", "村子前面有一条小河从山里流出来。",
                          "农民们在田里工作了整整一个上午。", "晚上全家人坐在一起吃饭和聊天。"},
                         1.5};
constexpr Sample japanese{
    "jpn",
    {"Noto Serif CJK JP", "Noto Sans CJK JP"},
    {"子供たちは毎朝歩いて学校へ行きます。", "村の前には小さな川が流れています。",
     "駅の近くに新しいホテルができました。", "夜は家族と一緒に食事をします。"},
    1.5};
constexpr Sample german{"deu",
                        {"Liberation Serif", "Liberation Sans"},
                        {"Über die Brücke führt eine schmale Straße zur alten Mühle.",
                         "Die Bäume blühen früh, und die Vögel kehren zurück.",
                         "Für größere Gäste öffnet der Bäcker die hintere Tür.",
                         "Natürlich müssen die Schüler täglich fleißig üben."},
                        2};
constexpr std::array samples{arabic, hebrew, hindi,   thai,    russian,
                             greek,  korean, chinese, japanese};

TextStyle style_of(const Sample& sample, int variant = 0, double size = 32) {
  return {.font = sample.fonts.at(variant % 2), .size = size};
}

Raster page_of(const std::string& text, const TextStyle& style, double degrees = 0) {
  const Box ink = Canvas(1, 1).text(text, {}, style);
  Canvas canvas(ink.width() + 80, ink.height() + 80);
  canvas.rotate(degrees);
  canvas.text(text, {40 - ink.left, 40 - ink.top}, style);
  return canvas.raster();
}

}  // namespace

LOOP_TEST(clean_page_in_each_script, samples.size() * 2) {
  const Sample& sample = samples.at(_i / 2);
  const Page page = read(page_of(sample.text(), style_of(sample, _i)), sample.language);
  ASSERT_READS(page_text(page), sample.text(), sample.most_percent);
  ck_assert_uint_eq(lines_of(page).size(), 4);
}

LOOP_TEST(tilted_scan_in_each_script, samples.size() * 2) {
  const Sample& sample = samples.at(_i / 2);
  Raster scan = scanned(page_of(sample.text(), style_of(sample, _i), _i % 2 == 0 ? 2 : -3));
  if (_i % 2 == 1) scan = thresholded(scan, 150);
  const Page page = read(scan, sample.language);
  // The scan all but erases the level strokes of Chinese serif type.
  const bool hairlines = std::string_view(sample.fonts.at(_i % 2)) == "Noto Serif CJK SC";
  ASSERT_READS(page_text(page), sample.text(), sample.most_percent + (hairlines ? 6 : 1));
  ck_assert_uint_eq(lines_of(page).size(), 4);
}

LOOP_TEST(right_to_left_page_starts_with_its_right_column, 2) {
  const Sample& sample = _i == 0 ? arabic : hebrew;
  TextStyle style = style_of(sample, 0, 28);
  style.width = 360;
  style.align = Align::justified;
  std::array<std::string, 2> columns{sample.text(0, 6), sample.text(2, 6)};
  Canvas canvas(830, 560);
  for (int i = 0; i < 2; ++i) {
    std::ranges::replace(columns.at(i), '\n', ' ');
    canvas.text(columns.at(i), {440 - i * 410, 30}, style);
  }
  const Page page = read(canvas, sample.language);
  ASSERT_READS(page_text(page), columns[0] + " " + columns[1], sample.most_percent);
  const Paragraph first = paragraphs_of(page).at(0);
  ck_assert(first.direction == Direction::right_to_left);
  ck_assert_int_gt(first.box.left, 420);
  ck_assert_int_gt(first.lines[0].words.front().box.left, first.lines[0].words.back().box.left);
}

TEST(vertical_japanese_is_read_from_the_right) {
  constexpr int pages = 6;
  const EngineCore engine = engine_for("jpn_vert");
  double error = 0;
  for (int seed = 0; seed < pages; ++seed) {
    TextStyle style = style_of(japanese, seed, 26 + 3 * seed);
    style.vertical = true;
    const std::string text = japanese.text(seed, 6);
    const int degrees = seed / 2;
    Raster raster = page_of(text, style, degrees);
    if (seed >= 3) raster = scanned(raster, seed);
    const Page page = read(engine, raster);
    error += character_error(page_text(page), text) / pages;
    ck_assert_int_eq(page.quarter_turns, 0);
    ck_assert(paragraphs_of(page).at(0).direction == Direction::top_to_bottom);
    ck_assert_int_gt(lines_of(page).front().box.left, lines_of(page).back().box.left);
  }
  report("character error on vertical Japanese", error);
  ck_assert_double_lt(error, 1);
}

LOOP_TEST(japanese_in_either_direction_with_both_models, 2) {
  TextStyle style = style_of(japanese);
  style.vertical = _i == 1;
  const Page page = read(page_of(japanese.text(), style), "jpn+jpn_vert");
  ASSERT_READS(page_text(page), japanese.text(), japanese.most_percent);
  ck_assert_int_eq(paragraphs_of(page).at(0).direction == Direction::top_to_bottom, style.vertical);
}

TEST(english_mixed_with_german_has_few_errors) {
  constexpr int pages = 6;
  const EngineCore engine = engine_for("eng+deu");
  double error = 0;
  for (int seed = 0; seed < pages; ++seed) {
    std::string text;
    for (int i = 0; i < 4; ++i) text += prose(seed * 4 + i, 1) + german.text(seed + i, 1) + " ";
    TextStyle style = style_of(german, seed, 22 + 2 * seed);
    style.width = 720;
    const Page page = read(engine, scanned(page_of(text, style, seed - 2), seed));
    error += character_error(page_text(page), text) / pages;
  }
  report("character error on English mixed with German", error);
  ck_assert_double_lt(error, 1.3);
}

LOOP_TEST(a_page_is_segmented_for_its_own_script_whichever_language_is_first, 4) {
  const Sample sample = std::array{chinese, hindi, arabic, english}.at(_i);
  const Raster raster = scanned(page_of(sample.text(), style_of(sample, 1)));
  const EngineCore engine =
      engine_for((_i < 3 ? "eng+" : "chi_sim+") + std::string(sample.language));
  const PageContext context(engine);
  const PageRecord page = resegment_if_better(context, segment_raster(context, raster));
  ASSERT_TEXT(page.script->name, (std::array{"Han", "Devanagari", "Arabic", "Latin"}.at(_i)));
  ck_assert_int_eq(page.source->square_script, _i == 0);
  ASSERT_READS(page_text(read(engine, raster)), sample.text(), sample.most_percent);
}

LOOP_TEST(a_line_of_a_joined_script_keeps_its_strokes_on_a_latin_page, 2) {
  const std::string line = _i == 0
                               ? "प्रधानमंत्री ने जनसंख्या और पर्यावरण पर महत्वपूर्ण जानकारी दी"
                               : "استقبلت المستشفيات الجديدة عددا كبيرا من المسافرين هذا الأسبوع";
  Canvas canvas(1100, 560);
  canvas.text(prose(0, 10), {50, 30}, body(1000, 32, "Liberation Serif"));
  canvas.text(line, {50, 470},
              body(1000, 32, _i == 0 ? "Noto Sans Devanagari" : "Noto Naskh Arabic"));
  ASSERT_TEXT(line_text(lines_of(read(canvas, _i == 0 ? "eng+hin" : "eng+ara")).back()), line);
}

TEST(a_drop_capital_is_joined_whichever_language_is_first) {
  Canvas canvas(680, 200);
  const Box capital = canvas.text("W", {30, 8}, body(0, 122));
  canvas.text(
      "hen the wind turned north, the boats stayed\nand people mended their nets by the fire "
      "or\ntalked about the price of fish and of salt.",
      {capital.right + 8, 30}, body(0));
  ASSERT_TEXT(words_of(read(canvas, "hin+eng")).at(0).text, "When");
}

TEST(each_word_names_its_language) {
  const std::string text = "The letter said: завтра будет хорошая погода\n" + russian.text(0, 1) +
                           "\n" + english.text(0, 1);
  const Page page = read(page_of(text, style_of(russian)), "eng+rus");
  ASSERT_PAGE(page, text, 1);
  ASSERT_TEXT(page.languages.at(word_of(page, "letter").language), "eng");
  ASSERT_TEXT(page.languages.at(word_of(page, "будет").language), "rus");
}

LOOP_TEST(with_no_language_an_installed_model_reads_another_script, samples.size()) {
  const Sample& sample = samples.at(_i);
  installed_model_path(sample.language);
  const Page page = read(page_of(sample.text(), style_of(sample, 1)), "auto");
  const auto script = [](const std::string& text) {
    return script_of(text, script_profiles[0]).report_name();
  };
  ASSERT_TEXT(script(page_text(page)), script(sample.text()));
  // Which of the script's models reads it best depends on those that are installed.
  if (page.language == sample.language)
    ASSERT_READS(page_text(page), sample.text(), sample.most_percent + 2);
}

TEST(with_no_language_each_line_has_its_own) {
  installed_model_path("rus");
  const std::string text = german.text() + "\n" + russian.text(0, 1) + "\n" + english.text(0, 1);
  const Page page = read(page_of(text, style_of(russian)), "auto");
  ASSERT_PAGE(page, text, 2);
  ASSERT_TEXT(page.language, "deu");
  ASSERT_TEXT(page.languages.at(0), "deu");
  ASSERT_TEXT(page.languages.at(word_of(page, "bridge").language), "eng");
  ASSERT_TEXT(page.languages.at(word_of(page, "Mühle.").language), "deu");
}

TEST(a_script_that_no_model_reads_is_left_out_with_a_warning) {
  const std::string text = english.text(0, 2) + "\n" + russian.text(0, 2);
  const Page page = read(page_of(text, style_of(russian)), "eng");
  ASSERT_PAGE(page, english.text(0, 2), 1);
  ASSERT_CONTAINS(page.warnings.at(0).message, "text in Cyrillic script was left out of 2 lines; ");
  ASSERT_CONTAINS(page.warnings.at(0).message, "rus");
}

LOOP_TEST(every_turn_is_found, 3) {
  const Sample sample = std::array{english, arabic, chinese}.at(_i);
  const EngineCore engine = engine_for(sample.language);
  constexpr int pages = 6;
  int found = 0;
  for (int seed = 0; seed < pages; ++seed) {
    Dice dice(seed);
    const TextStyle style = style_of(sample, seed, dice.between(24, 36));
    Raster raster = page_of(sample.text(seed, 2 + seed), style, dice.between(-3, 3));
    if (seed % 3 != 0) raster = scanned(raster, seed);
    for (int turns = 0; turns < 4; ++turns) {
      const Page page = read(engine, turned_by_quarters(raster, turns));
      found += (page.quarter_turns + turns) % 4 == 0 ? 1 : 0;
    }
  }
  report(std::string("turns found in ") + sample.language, 100.0 * found / (4 * pages));
  ck_assert_int_eq(found, 4 * pages);
}

TEST(latin_words_are_read_although_only_korean_is_named) {
  const std::string text = "화면에서 Settings를 열고\n파일을 Backup 폴더에 넣는다";
  ASSERT_PAGE(read(canvas_around(text, 30, body(0, 36, "Noto Sans CJK KR")), "kor"), text, 0);
}

TEST(roman_numerals_in_russian_are_latin) {
  const std::string text = "Мост построили в XIV веке,\nа собор стоит у моря";
  ASSERT_PAGE(read(canvas_around(text, 30, body(0, 36)), "rus+eng"), text, 0);
}

// The model has no confidence in made-up words, though it reads their letters.
TEST(plain_devanagari_is_kept_however_doubtful_it_is) {
  const std::string odd = "क्ष्म्यत्र्ज्ञ द्धृष्ट्वोद्ग्रः श्र्यङ्क्ष्वद्भ्यः स्त्र्यद्वृत्त्युद्धृ ङ्ग्रष्ट्रद्द्य";
  const Page page = read(
      scanned(
          canvas_around(hindi.text(0, 2) + '\n' + odd, 30, body(0, 36, hindi.fonts[0])).raster()),
      "hin");
  ck_assert_uint_eq(lines_of(page).size(), 3);
}
