#include <cstdlib>

#include "output/pages.hpp"
#include "support/check.hpp"

using namespace recto;
using namespace recto::test;

namespace {

Page plain_page() { return page_with({text_block({line_at({20, 10}, "Hi R&D")})}); }

Block picture() {
  Block block;
  block.kind = BlockKind::picture;
  block.box = {300, 0, 400, 90};
  return block;
}

// The last cell has two lines, and the one before it is empty.
Page table_page() {
  Block table = text_block(
      {line_at({0, 0}, "a|b  \tc", 0), line_at({60, 30}, "-1", 2), line_at({60, 60}, "kg", 2)});
  table.kind = BlockKind::table;
  table.rows = table.columns = 2;
  table.header_rows = 1;
  table.cells = {{{0, 0, 50, 30}, 0, 0}, {{50, 0, 90, 30}, 0, 1}, {{50, 30, 90, 80}, 1, 1}};
  return page_with({table});
}

// "AB C", from the right.
Page hebrew_page() {
  Line line = line_at({0, 0}, "C BA");
  std::ranges::reverse(line.words);
  for (Word& word : line.words) {
    std::ranges::reverse(word.characters);
    std::ranges::reverse(word.text);
    word.direction = Direction::right_to_left;
    word.space_before = !word.space_before;
    word.language = 1;
  }
  return page_with({text_block({line}, Direction::right_to_left)});
}

}  // namespace

TEST(hocr_has_the_shape_that_clients_parse) {
  Page page = plain_page();
  page.blocks.push_back(picture());
  ASSERT_CONTAINS(written("hocr", {page}), R"(
  <div class='ocr_page' id='page_1' title='image "t.png"; bbox 0 0 420 130; ppageno 0; scan_res 300 300'>
   <div class='ocr_carea' id='block_1_1' title="bbox 20 10 80 30">
    <p class='ocr_par' id='par_1_1' lang='eng' title="bbox 20 10 80 30">
     <span class='ocr_line' id='line_1_1' title="bbox 20 10 80 30; baseline 0 -5; x_size 20; x_descenders 5; x_ascenders 5">
      <span class='ocrx_word' id='word_1_1' title='bbox 20 10 40 30; x_wconf 96'>Hi</span>
      <span class='ocrx_word' id='word_1_2' title='bbox 50 10 80 30; x_wconf 96'>R&amp;D</span>
     </span>
    </p>
   </div>
   <div class='ocr_photo' id='block_1_2' title="bbox 300 0 400 90"></div>
  </div>
 </body>
</html>
)");
}

TEST(hocr_gives_characters_and_sizes_when_asked) {
  WriterOptions options;
  options.character_boxes = options.font_sizes = true;
  ASSERT_CONTAINS(
      written("hocr", {plain_page()}, options),
      "x_wconf 96; x_fsize 5'>\n"
      "       <span class='ocrx_cinfo' title='x_bboxes 20 10 30 30; x_conf 99.5'>H</span>\n");
}

TEST(hocr_tells_slope_turn_direction_and_spacing) {
  Page page = plain_page();
  Line& line = page.blocks[0].paragraphs[0].lines[0];
  line.baseline_end.y += 3;
  ASSERT_CONTAINS(written("hocr", {page}), "; baseline 0.05 -5;");
  line.baseline_end = {20, 90};
  line.words[1].space_before = false;
  ASSERT_CONTAINS(written("hocr", {page}), "; textangle 270; x_size");
  ASSERT_CONTAINS(written("hocr", {page}), "Hi</span><span");
  ASSERT_CONTAINS(written("hocr", {hebrew_page()}),
                  "<p class='ocr_par' dir='rtl' id='par_1_1' lang='heb'");
}

TEST(hocr_confidences_of_characters_have_a_decimal_point) {
  Page page = plain_page();
  page.blocks[0].paragraphs[0].lines[0].words[0].characters[0].confidence = full_confidence;
  WriterOptions options;
  options.character_boxes = true;
  ASSERT_CONTAINS(written("hocr", {page}, options), "x_conf 100.0'>H<");
}

TEST(hocr_gives_vertical_lines_their_angle) {
  Line line = line_at({20, 10}, "日");
  line.baseline_start = {20, 10};
  line.baseline_end = {20, 30};
  ASSERT_CONTAINS(written("hocr", {page_with({text_block({line}, Direction::top_to_bottom)})}),
                  "bbox 20 10 30 30; textangle 270; x_size");
}

TEST(alto_ids_are_unique_across_pages) {
  const std::string alto =
      written("alto", {plain_page(), page_with({picture()}), hebrew_page()}, {}, "a&b.png");
  ASSERT_CONTAINS(alto, "<fileName>a&amp;b.png</fileName>");
  ASSERT_CONTAINS(
      alto,
      R"(<String ID="string_1" HPOS="50" VPOS="10" WIDTH="30" HEIGHT="20" WC="0.96" CONTENT="R&amp;D"/>)");
  ASSERT_CONTAINS(alto, R"(<SP WIDTH="10" VPOS="10" HPOS="40"/>)");
  ASSERT_CONTAINS(alto,
                  R"(<Illustration ID="cblock_1_0" HPOS="300" VPOS="0" WIDTH="100" HEIGHT="90"/>)");
  ASSERT_CONTAINS(alto, R"(<SP WIDTH="10" VPOS="0" HPOS="10"/>)");
  ck_assert(alto.ends_with("\t</Layout>\n</alto>\n"));
}

TEST(page_xml_nests_cells_in_their_table) {
  setenv("SOURCE_DATE_EPOCH", "86400", 1);
  Page page = table_page();
  page.quarter_turns = 3;
  page.skew_millidegrees = 1500;
  const std::string xml = written("page", {page});
  ASSERT_CONTAINS(xml, "<Created>1970-01-02T00:00:00Z</Created>");
  ASSERT_CONTAINS(xml, R"(imageWidth="420" imageHeight="130" orientation="-91.5">)");
  ASSERT_CONTAINS(xml, R"(<TableRegion id="r0" rows="2" columns="2">)");
  ASSERT_CONTAINS(
      xml,
      R"(<TableCellRole rowIndex="1" columnIndex="1" rowSpan="1" colSpan="1" header="false"/>)");
  ASSERT_CONTAINS(xml, R"(rowIndex="0" columnIndex="1" rowSpan="1" colSpan="1" header="true"/>)");
  ASSERT_CONTAINS(written("hocr", {page}), "<div class='ocr_table' title=\"bbox 0 0 80 80\">");
  ASSERT_CONTAINS(xml, R"(<Baseline points="60,45 80,45"/>)");
  ASSERT_CONTAINS(xml, "conf=\"0.9625\">\n\t\t\t\t\t<Unicode>-1&#10;kg</Unicode>");
  ck_assert(written("page", {page_with({picture()})}).find("ReadingOrder") == std::string::npos);
}

TEST(page_xml_outlines_enclose_their_children_and_stay_on_the_page) {
  Page page = plain_page();
  page.blocks[0].paragraphs[0].lines[0].words[1].quad = {{{50, -4}, {84, -4}, {84, 30}, {50, 30}}};
  const std::string xml = written("page", {page});
  ASSERT_CONTAINS(xml, "\n\t\t\t<Coords points=\"20,0 84,0 84,30 20,30\"/>");
  ASSERT_CONTAINS(xml, "\n\t\t\t\t<Coords points=\"20,10 50,0 84,0 84,30 20,30\"/>");
  ASSERT_CONTAINS(xml, "\n\t\t\t\t\t<Coords points=\"50,0 84,0 84,30 50,30\"/>");
}

TEST(json_holds_the_whole_tree) {
  Page page = page_with({text_block({line_at({20, 10}, "\"")})});
  page.upright = translation(-3, 0).then(scaling({2, 1}, {1, 1}));
  page.warnings.push_back({WarningKind::unread_text, {1, 2, 3, 4}, "look"});
  ASSERT_CONTAINS(
      written("json", {page}),
      "\n"
      R"({"number":1,"image":"t.png","width":420,"height":130,"resolution":[300,300],"rotation":0,)"
      R"("mirrored":false,"skew":0,"upright":[0.5,0,-1.5,0,1,0],"languages":["eng","heb"],)"
      R"("warnings":[{"kind":"unread_text","box":[1,2,3,4],"message":"look"}],)"
      R"("blocks":[{"kind":"text","box":[20,10,30,30],"paragraphs":[{"box":[20,10,30,30],)"
      R"("direction":"ltr","role":"paragraph","text":"\"",)"
      R"("lines":[{"text":"\"","box":[20,10,30,30],)"
      R"("quad":[[20,10],[30,10],[30,30],[20,30]],"baseline":[[20,25],[30,25]],"x_height":10,)"
      R"("ascent":15,"descent":5,"words":[{"text":"\"","box":[20,10,30,30],)"
      R"("quad":[[20,10],[30,10],[30,30],[20,30]],"confidence":96.25,"language":0,"direction":"ltr",)"
      R"("space_before":false,"characters":[{"text":"\"","box":[20,10,30,30],"confidence":99.5}]}]}]}]}]})"
      "\n]}\n");
  ASSERT_CONTAINS(written("json", {table_page()}),
                  R"({"text":"-1\u000akg","box":[50,30,90,80],"row":1,)");
  ck_assert(written("json", {}).starts_with(R"({"format":"recto","version":1,)"));
}

TEST(markdown_has_paragraphs_tables_and_page_breaks) {
  ASSERT_TEXT(written("md", {plain_page(), table_page()}),
              "Hi R\\&D\n\n***\n\n| a\\|b | c |\n| --- | --- |\n| | -1 kg |\n");
}

TEST(box_files_count_from_the_bottom_and_the_left) {
  ASSERT_TEXT(written("box", {page_with({}), hebrew_page()}),
              "C 0 110 10 130 1\nB 20 110 30 130 1\nA 30 110 40 130 1\n");
  ASSERT_TEXT(written("lstmbox", {hebrew_page()}),
              "C 0 110 45 130 0\n  0 110 45 130 0\nB 0 110 45 130 0\nA 0 110 45 130 0\n\t 0 110 45 "
              "130 0\n");
  ASSERT_TEXT(written("wordstrbox", {plain_page()}),
              "WordStr 20 100 80 120 0 #Hi R&D \n\t 81 100 85 120 0\n");
}

TEST(unlv_is_latin_1) {
  ASSERT_TEXT(written("unlv", {page_with({text_block({line_at({}, "“é” — 5€ 日")})})}),
              "\"\xE9\" - 5\xA2 ~\n\n");
}
