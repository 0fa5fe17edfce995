// Finding lines in folders, lists, .lstmf files and pages.
#include "train/truth/truth.hpp"

#include <sys/stat.h>

#include "base/byte_reader.hpp"
#include "kernels/kernels.hpp"
#include "output/encode.hpp"
#include "support/scratch.hpp"
#include "train/model/byte_writer.hpp"

namespace recto::train {
namespace {

// White, with one black box.
std::string png(Point size, Box ink = {}) {
  Plane pixels(size.x, size.y, 255);
  for (int y = ink.top; y < ink.bottom; ++y) std::fill_n(pixels.row(y) + ink.left, ink.width(), 0);
  return std::string(
      as_text(encode_png({pixels.row(0), size, pixels.stride(), PixelFormat::grey, {}})));
}

Box ink_of(const Plane& pixels) {
  Box ink;
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) {
      if (pixels.row(y)[x] < 128) ink = united(ink, {x, y, x + 1, y + 1});
    }
  }
  return ink;
}

std::string lstmf(std::initializer_list<std::string_view> texts) {
  ByteWriter out;
  out.u32(uint32_t(texts.size()));
  for (const std::string_view text : texts) {
    out.u8(1);
    out.string("page.tif");
    out.u32(0);
    out.string(png({30, 10}));
    out.string("");
    out.string(text);
    out.u32(1);
    out.u64(0);
    out.u32(1);
    out.string(text);
    out.u8(0);
  }
  return std::string(as_text(out.take()));
}

struct Set : test::Scratch {
  void pair(const std::string& stem, std::string_view text) {
    write(stem + ".png", png({30, 10}));
    write(stem + ".gt.txt", text);
  }

  // "ORIGIN=TEXT" or "ORIGIN!REASON" on each line, without the folder's own path.
  std::string read(const std::string& name = "") {
    std::string found;
    read_truth(
        path() + '/' + name,
        [&](TruthLine line) {
          found += line.origin + '=' + line.text + '\n';
          images.push_back(std::move(line.pixels));
        },
        [&](const Error& problem) {
          ErrorParts parts = problem.parts();
          ck_assert(!parts.remedy.empty());
          if (parts.line > 0) parts.file += ':' + std::to_string(parts.line);
          found += parts.file + '!' + parts.cause + '\n';
        });
    for (size_t at = 0; (at = found.find(path())) != std::string::npos;) {
      found.erase(at, path().size() + 1);
    }
    return found;
  }

  std::vector<Plane> images;
};

std::string page_xml(const std::string& lines, const std::string& image = "scan.png") {
  return "<?xml version='1.0'?><pc:PcGts xmlns:pc='urn:page'><pc:Page imageFilename='" + image +
         "' imageWidth='200' imageHeight='100'><pc:TextRegion>" + lines +
         "<pc:TextEquiv><pc:Unicode>region</pc:Unicode></pc:TextEquiv>"
         "</pc:TextRegion></pc:Page></pc:PcGts>";
}

std::string page_line(const std::string& id, const std::string& points, const std::string& rest) {
  return "<TextLine id='" + id + "'><Coords points='" + points + "'/>" + rest + "</TextLine>";
}

std::string says(const std::string& text, const std::string& attributes = "") {
  return "<TextEquiv " + attributes + "><Unicode>" + text + "</Unicode></TextEquiv>";
}

constexpr const char* whole_line = "10,20 110,20 110,40 10,40";

TEST(a_folder_is_read_in_the_order_of_its_names) {
  Set set;
  for (const char* stem : {"b", "sub/a", "é", "a.1", "B"}) set.pair(stem, stem);
  set.write("c.bin.png", png({31, 10}));
  set.write("c.nrm.png", png({32, 10}));
  set.write("c.gt.txt", "c");
  set.write("d.PNG", png({30, 10}));
  set.write("d.GT.TXT", "d");
  for (const char* other : {"._b.png", ".git/x.png", "b.box", "README.txt"}) set.write(other, "x");
  std::filesystem::create_directory_symlink("..", set.path() + "/sub/loop");
  ASSERT_TEXT(set.read(),
              "B.png=B\na.1.png=a.1\nb.png=b\nc.bin.png=c\nd.PNG=d\nsub/a.png=sub/a\né.png=é\n");
  ck_assert((set.images[3].size() == Point{31, 10}));
}

TEST(every_line_that_cannot_be_used_is_reported) {
  Set set;
  set.pair("empty", "");
  set.pair("good", "text");
  set.pair("broken", "text");
  set.write("broken.png", "");
  set.write("lone-image.png", png({30, 10}));
  set.write("lone-text.gt.txt", "text");
  set.write("pipe.gt.txt", "text");
  ck_assert_int_eq(mkfifo((set.path() + "/pipe.png").c_str(), 0600), 0);
  ASSERT_TEXT(set.read(),
              "broken.png!the file is empty\nempty.gt.txt!the text is empty\ngood.png=text\n"
              "lone-text.gt.txt!it has no image\npipe.gt.txt!it has no image\n"
              "lone-image.png!it has no transcription\n");
  ck_assert(test::error_of([&] { set.read("nowhere"); }).status() == Status::io);
}

TEST(an_image_may_be_transcribed_as_having_no_text) {
  Set set;
  set.pair("speck", "[no text]\r\n");
  set.pair("words", "says [no text]");
  ASSERT_TEXT(set.read(), "speck.png=\nwords.png=says [no text]\n");
}

TEST(what_the_caller_throws_is_not_taken_for_a_problem) {
  Set set;
  set.write("a.lstmf", lstmf({"text"}));
  set.write("list", "a.lstmf");
  const Error error = test::error_of([&] {
    read_truth(
        set.path() + "/list", [](const TruthLine&) { throw Error(Status::io, "disk full"); },
        [](const Error&) { ck_abort(); });
  });
  ASSERT_TEXT(error.what(), "disk full");
}

TEST(lstmf_files_give_their_lines_in_reading_order) {
  Set set;
  set.write("a.lstmf", lstmf({"one", " ", "\u05D1\u05D0"}));
  const std::string two_lines = lstmf({"whole", "cut"});
  set.write("b.lstmf", two_lines.substr(0, two_lines.size() - 9));
  set.write("c.lstmf", "some text of another kind");
  set.pair("d", "the source");
  set.write("d.lstmf", lstmf({"made from it"}));
  ASSERT_TEXT(set.read(),
              "a.lstmf, line 1=one\na.lstmf, line 2!the text is empty\n"
              "a.lstmf, line 3=\u05D0\u05D1\nb.lstmf, line 1=whole\n"
              "b.lstmf!the file ends too early\nc.lstmf!it is not an .lstmf file\n"
              "d.png=the source\n");
}

TEST(a_list_counts_from_its_own_folder_or_from_that_of_tesstrain) {
  Set set;
  set.write("data/foo-ground-truth/a.lstmf", lstmf({"one"}));
  set.pair("data/foo/b", "two");
  set.write("data/foo/list.train", "data\\foo-ground-truth\\a.lstmf\r\ngone.lstmf\r\nb.png\r\n");
  ASSERT_TEXT(set.read("data/foo/list.train"),
              "data/foo/../../data/foo-ground-truth/a.lstmf=one\ngone.lstmf!no such file\n"
              "data/foo/b.png=two\n");
  set.write("letter", "Dear reader,\nthis is no list.\n");
  ASSERT_TEXT(set.read("letter"), "letter!it is not ground truth\n");
}

TEST(page_xml_gives_the_chosen_text_of_each_line) {
  Set set;
  set.write("scan.png", png({200, 100}, {20, 25, 60, 35}));
  set.write("mets.xml", "<mets/>");
  const std::string word = "<Word><Coords points='0,0 1,0 1,1'/>" + says("word") + "</Word>";
  set.write("page/scan.xml",
            page_xml(page_line("a", whole_line,
                               word + says("guess", "index='2'") + says("x &lt; y", "index='1'")) +
                     page_line("b", whole_line, word + word) + page_line("c", whole_line, "") +
                     page_line("d", "300,20 400,20 400,40", says("outside"))));
  ASSERT_TEXT(set.read(),
              "page/scan.xml, line a=x < y\npage/scan.xml, line b=word word\n"
              "page/scan.xml, line c!the text is empty\n"
              "page/scan.xml, line d!it has no outline on the page\n");
  ck_assert((ink_of(set.images[0]) == Box{14, 9, 54, 19}));
  ASSERT_TEXT(set.read("mets.xml"), "mets.xml!it is neither PAGE XML nor ALTO\n");
}

TEST(ink_outside_the_outline_is_erased) {
  Set set;
  set.write("scan.png", png({200, 100}, {20, 20, 30, 40}));
  set.write("scan.xml",
            page_xml(page_line("a", "10,30 50,30 50,20 110,20 110,40 10,40", says("a"))));
  set.read();
  ck_assert((ink_of(set.images.at(0)) == Box{14, 14, 24, 24}));
}

TEST(a_line_is_turned_to_run_along_its_baseline) {
  Set set;
  set.write("scan.png", png({200, 100}, {25, 10, 35, 40}));
  set.write("scan.xml", page_xml(page_line("a", "20,5 40,5 40,95 20,95",
                                           "<Baseline points='24,5 24,95'/>" + says("down"))));
  set.read();
  ck_assert((set.images.at(0).size() == Point{99, 29}));
  ck_assert((ink_of(set.images[0]) == Box{9, 9, 39, 19}));
}

TEST(alto_is_scaled_from_its_unit_to_the_image) {
  Set set;
  set.write("scan.png", png({200, 100}, {20, 25, 60, 35}));
  set.write("alto/0001.xml",
            "<alto><Description><MeasurementUnit>mm10</MeasurementUnit><sourceImageInformation>"
            "<fileName>C:\\Scans\\scan.tif</fileName></sourceImageInformation></Description>"
            "<Layout><Page WIDTH='2000' HEIGHT='1000.0'>"
            "<TextLine HPOS='100' VPOS='200' WIDTH='1000' HEIGHT='200'><String CONTENT='one'/><SP/>"
            "<String CONTENT='two'/><String CONTENT='thr' SUBS_CONTENT='three'/><HYP CONTENT='¬'/>"
            "</TextLine></Page></Layout></alto>");
  ASSERT_TEXT(set.read(), "alto/0001.xml, line 1=one two thr¬\n");
  ck_assert((ink_of(set.images[0]) == Box{14, 9, 54, 19}));
}

TEST(outlines_may_be_alto_polygons_or_old_page_points) {
  Set set;
  for (const char* name : {"a.png", "b.png"}) set.write(name, png({200, 100}, {20, 25, 60, 35}));
  set.write("a.xml",
            "<alto><Layout><Page WIDTH='200' HEIGHT='100'><TextLine ID='x' HPOS='0' VPOS='0' "
            "WIDTH='9' HEIGHT='9'><Shape><Polygon POINTS='10 20 110 20 110 40 10 40'/></Shape>"
            "<String CONTENT='one'/><HYP/></TextLine></Page></Layout></alto>");
  set.write("b.xml", page_xml("<TextLine><Coords><Point x='10' y='20'/><Point x='110' y='20'/>"
                              "<Point x='110' y='40'/><Point x='10' y='40'/></Coords>" +
                                  says("two") + "</TextLine>",
                              "b.png"));
  ASSERT_TEXT(set.read(), "a.xml, line x=one-\nb.xml, line 1=two\n");
  for (const Plane& image : set.images) ck_assert((ink_of(image) == Box{14, 9, 54, 19}));
}

TEST(xml_that_is_nested_without_end_is_refused) {
  Set set;
  std::string xml = "<PcGts>";
  for (int depth = 0; depth < 100'000; ++depth) xml += "<a>";
  set.write("deep.xml", xml);
  ASSERT_TEXT(set.read(), "deep.xml!the XML is nested too deeply\n");
}

TEST(a_page_that_cannot_be_used_says_why) {
  Set set;
  const std::string line = page_line("a", whole_line, says("text"));
  set.write("scan.png", png({200, 100}));
  set.write("turned.png", png({100, 200}));
  set.write("a.xml", page_xml(line, "gone.png"));
  set.write("b.xml", page_xml(line, "turned.png"));
  set.write("c.xml", "<PcGts>\n<Page></PcGts>");
  set.write("d.xml", page_xml(line));
  set.write("e.xml", page_xml(line));
  ASSERT_TEXT(set.read(),
              "a.xml!its image gone.png is missing\n"
              "b.xml!its page is 200 x 100 but the image is 100 x 200\n"
              "c.xml:2!the XML is broken (mismatched tag)\nd.xml, line a=text\n"
              "e.xml!its page was already read from d.xml\n");
}

TEST(a_rendered_line_has_the_styles_of_its_table) {
  Set set;
  set.write("rendered-7.tsv",
            "name\twear\tfont\tstyles\nrendered-7_1\tscan\tA B\t1046\nrendered-7_2\tfax\tC\t00\n");
  set.pair("rendered-7_1", "é ab");
  set.pair("rendered-7_2", "edited");
  set.pair("rendered-8_1", "lost");
  std::string styles;
  read_truth(
      set.path(), [&](const TruthLine& line) { styles += line.styles + ';'; },
      [](const Error& error) { throw error; });
  ASSERT_TEXT(styles, "1046;;;");
}

}  // namespace
}  // namespace recto::train
