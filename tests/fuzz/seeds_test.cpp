// Makes the inputs that fuzzing starts from, and checks that each target takes its own. With
// RECTO_FUZZ_SEEDS set to a folder, they are saved under it.
#include <allheaders.h>
#include <tiffio.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "fuzz/targets.hpp"
#include "model/file_format.hpp"
#include "support/canvas.hpp"
#include "support/check.hpp"
#include "support/image_files.hpp"
#include "support/model_builder.hpp"
#include "support/models.hpp"
#include "train/learn/checkpoint.hpp"
#include "train/model/byte_writer.hpp"

using namespace recto;
using namespace recto::test;
using namespace std::string_view_literals;

namespace {

void sow(std::string_view name, const std::vector<FileData>& seeds) {
  const auto* const target = std::ranges::find(fuzz::targets, name, &fuzz::Target::name);
  const char* const corpus = std::getenv("RECTO_FUZZ_SEEDS");
  for (size_t i = 0; i < seeds.size(); ++i) {
    try {
      target->run(seeds[i]);
    } catch (const std::exception& error) {
      ck_abort_msg("seed %zu: %s", i, error.what());
    }
    if (corpus == nullptr) continue;
    const std::filesystem::path folder = std::filesystem::path(corpus) / name;
    std::filesystem::create_directories(folder);
    std::ofstream(folder / ("seed-" + std::to_string(i)), std::ios::binary) << as_text(seeds[i]);
  }
}

FileData file_of(std::string_view text) { return {text.begin(), text.end()}; }

ModelRecipe small_language(const std::string& characters) {
  return {.characters = "abfsA1.(" + characters,
          .words = {"ab", "baa", "sab"},
          .numbers = {" ", " . "},
          .punctuation = {" ", " .", "( "},
          .config = "tessedit_char_blacklist f\n"};
}

FileData pixels_of(const Canvas& canvas, PixelFormat format, fuzz::PixelsHeader header = {}) {
  const Raster raster = canvas.raster();
  const int bits = bits_per_pixel(format);
  const Picture picture{raster.luma.size(), (bits + 7) / 8, std::min(bits, 8),
                        [&](int x, int y, int channel) {
                          const unsigned level = channel == 0 ? 128 : 0;
                          const unsigned grey = raster.luma.row(y)[x];
                          return bits == 1 ? grey / 128 : bits == 8 ? grey : std::max(grey, level);
                        }};
  const int64_t stride = row_bytes(format, picture.size.x);
  FileData file{uint8_t(stride), uint8_t(stride >> 8), uint8_t(format), header.layout,
                header.effort,   header.orientation,   header.stretch,  header.inset};
  for (int y = 0; y < picture.size.y; ++y) {
    std::ranges::copy(picture.row(y, 0, picture.channels), std::back_inserter(file));
  }
  return file;
}

}  // namespace

TEST(the_model_target_takes_its_seeds) {
  ModelRecipe floats = small_language("");
  floats.floats = true;
  ModelRecipe recoded{.characters = "一二三", .codes = {{1, 2}, {1, 2, 3}, {3}}, .embedded = true};
  sow("model",
      {build_model_file(small_language("")), build_model_file(floats), build_model_file(recoded)});
}

TEST(the_dictionary_target_takes_its_seeds) {
  std::vector<FileData> seeds;
  for (const char* more : {"", "|'\"-,lI0O", "\u05D0\u05D1\u0627\u0661)\u0301", "一二。,?"}) {
    const FileData file = build_model_file(small_language(more));
    const ModelParts parts = find_components(file);
    FileData& seed = seeds.emplace_back();
    for (const auto part : {parts.charset, parts.words, parts.numbers, parts.punctuation}) {
      seed.insert(seed.end(), part.begin(), part.end());
    }
    for (int step = 0; step < 60; ++step) seed.push_back(uint8_t(step * step % 23));
  }
  sow("dictionary", seeds);
}

TEST(the_settings_target_takes_its_seeds) {
  sow("settings",
      {file_of("# A config\r\ntessedit_pageseg_mode 7.0\nload_system_dawg\tF\nno_such 1\n"),
       file_of("tessedit_char_whitelist ab1\ntessedit_char_blacklist b\ntessedit_load_sublangs a"),
       file_of("\xEF\xBB\xBF\\A\\d\\d-\\d\\*\nab\\c\\n\\a\\p\\\\ \u05D0e\u0301\n"),
       file_of("\xFF\xFE\x61\0\xE9\0\r\0\n\0\x3D\xD8\0\xDE"sv), file_of("b\xE9\x80\r")});
}

TEST(the_image_target_takes_its_seeds) {
  constexpr Point size{18, 17};
  const Picture bits = patterned(size, 1, 1);
  const Picture grey = smooth(size, 1);
  const Picture colour = smooth(size, 3);
  const FileData exif = exif_with_orientation(6);
  std::vector<FileData> seeds{
      png_file(bits, {.transparent_colour = {1}, .per_metre = 11811, .exif = exif}),
      png_file(smooth(size, 4), {.filter = 4, .interlaced = true}),
      png_file(patterned(size, 1, 2), {.palette = {{}, {1, 2, 3, 4}, {9, 9, 9, 255}, {}}}),
      png_file(patterned({5, 5}, 2, 16), {.filter = 3}),
      jpeg_file(colour, {.resolution = {300, 300}, .exif = exif}),
      jpeg_file(colour, {.luma_sampling = {1, 1}, .progressive = true}),
      jpeg_file(grey),
      jpeg_file(smooth(size, 4)),
      tiff_file({{bits, PHOTOMETRIC_MINISWHITE, COMPRESSION_CCITTFAX4, size.y}, {grey}}),
      tiff_file({{colour, PHOTOMETRIC_RGB, COMPRESSION_LZW, 16, 16, true}}, "wb"),
      tiff_file({{colour, PHOTOMETRIC_YCBCR, COMPRESSION_JPEG}}, "w8"),
      tiff_file({{colour, PHOTOMETRIC_CIELAB, COMPRESSION_PACKBITS}}),
      tiff_file({{.picture = smooth(size, 2), .extra_sample = 1, .resolution = {204, 98}}}),
      bmp_file({4, 2}, 8, 1, {0xffffff, 0, 0x808080}, {4, 1, 0, 0, 0, 3, 2, 1, 2, 0, 0, 1}),
      bmp_file({2, 1}, 32, 6, {0xff0000, 0xff00, 0xff, 0xff000000}, {9, 9, 9, 0, 9, 9, 9, 255}),
      file_of("P1 # bits\n3 1\n01 0"),
      file_of("P3 1 1 1000 1 2 3"),
      file_of("P7\nWIDTH 2\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nENDHDR\nabcd")};
  for (const int format : {IFF_BMP, IFF_PNM, IFF_GIF, IFF_WEBP, IFF_JP2, IFF_SPIX}) {
    seeds.push_back(through_leptonica(smooth({33, 32}, format == IFF_GIF ? 1 : 3), format));
  }
  std::erase(seeds, FileData{});
  sow("image", seeds);
}

TEST(the_pdf_target_takes_its_seeds) {
  // libqpdf makes the index and finds the lengths.
  const auto pdf = [](const std::string& entries, const std::string& content,
                      const std::string& object, const std::string& data) {
    return file_of(
        "%PDF-1.6\n1 0 obj <</Type/Catalog/Pages 2 0 R/AcroForm<</DA(/F 9 Tf)>>>> endobj\n"
        "2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]/MediaBox[0 0 72 72]/Resources<</XObject<</X 5 0 "
        "R>>"
        "/ExtGState<</S<</ca 1/BM/Normal>>>>/Font<</F<</Subtype/Type3/FirstChar 97/Widths[500]"
        "/FontMatrix[.001 0 0 .001 0 0]/Encoding<</Differences[97/a]>>>>>>>>>> endobj\n"
        "3 0 obj <</Type/Page/Parent 2 0 R/Contents 4 0 R" +
        entries +
        ">> endobj\n"
        "4 0 obj <<>> stream\n" +
        content +
        "\nendstream endobj\n"
        "5 0 obj <<" +
        object + ">> stream\n" + data +
        "\nendstream endobj\n"
        "trailer <</Root 1 0 R/Size 6>>\n");
  };
  const std::string paint = "/S gs 1 g 0 0 72 72 re W f 0 g 72 0 0 72 0 0 cm /X Do";
  const std::string image = "/Subtype/Image/Width 2/Height 2/BitsPerComponent 8";
  sow("pdf",
      {pdf("/Rotate 90/UserUnit 2", paint, image + "/ColorSpace/DeviceGray/Decode[1 0]", "abcd"),
       pdf("/CropBox[0 0 72 72]", paint,
           image + "/ColorSpace[/Indexed/DeviceRGB 1<000000ffffff>]/Filter/ASCIIHexDecode",
           "00010100>"),
       pdf("/Annots[<</Subtype/Stamp/Rect[0 0 9 9]/AP<</N 5 0 R>>>>"
           "<</Subtype/Widget/FT/Tx/V(a)/MK<</R 90>>/Rect[9 9 50 30]>>]",
           "q /X Do Q BI /W 1/H 1/BPC 8/CS/G ID a EI", "/Subtype/Form/BBox[0 0 72 72]",
           "BT /F 9 Tf /Span<</ActualText(fi)>>BDC [(a) 5 (a)] TJ EMC 3 Tr 1 2 (a) \" ET"),
       file_of(R"(<line><word xMin="2.5" yMin="4" xMax="40" yMax="20">a&amp;b</word>)"
               R"(<word xMin="44" yMin="4" xMax="90" yMax="20">)"
               "\u05D0\uFB01e\u0301</word></line>")});
}

TEST(the_pixels_target_takes_its_seeds) {
  installed_model_path("eng");
  const TextStyle small{.size = 13};
  const Canvas word = canvas_around("No. 42", 3, small);
  Canvas columns(200, 80);
  columns.text("One two\nthree 4\nfive six\nseven", {2, 2}, small);
  columns.text("Eight, 9\nand ten\nto the\nend.", {110, 2}, small);
  Canvas table(128, 64);
  for (int i = 0; i < 3; ++i) {
    table.fill({2, 2 + 28 * i, 124, 3 + 28 * i});
    table.fill({2 + 61 * i, 2, 3 + 61 * i, 58});
  }
  for (int i = 0; i < 4; ++i) table.text("Cell", {12 + i % 2 * 61, 8 + i / 2 * 28}, small);
  Canvas tilted(144, 80);
  tilted.rotate(9);
  tilted.text("A line that leans,\nand one under it", {10, 22}, small);
  Canvas reversed(96, 24, black);
  reversed.text("On black", {8, 4}, {.size = 14, .colour = white});

  constexpr PixelFormat bits = PixelFormat::bits_0_black;
  std::vector<FileData> seeds{pixels_of(word, PixelFormat::grey, {.effort = 2}),
                              pixels_of(word, PixelFormat::rgb, {.stretch = 4}),
                              pixels_of(columns, bits),
                              pixels_of(table, bits),
                              pixels_of(tilted, bits, {.inset = 2}),
                              pixels_of(reversed, PixelFormat::grey)};
  for (uint8_t i = 1; i < 8; ++i) seeds.push_back(pixels_of(word, bits, {.layout = i}));
  for (uint8_t i = 1; i < 8; i += 2) seeds.push_back(pixels_of(columns, bits, {.orientation = i}));
  sow("pixels", seeds);
}

TEST(the_truth_target_takes_its_seeds) {
  train::ByteWriter lstmf;
  lstmf.u32(1);
  lstmf.u8(1);
  lstmf.string("page");
  lstmf.u32(0);
  for (const char* field : {"image", "eng", "a \u05D0\u05D1", ""}) lstmf.string(field);
  lstmf.u32(1);
  lstmf.string("a");
  lstmf.u8(0);
  sow("truth",
      {lstmf.take(), file_of("\xEF\xBB\xBF(e\u0301 \u05D0\u05B8\u200F 12)\r\n"),
       file_of("\xFE\xFF\0a\0\xE9"sv),
       file_of(
           "<PcGts><Page imageFilename='a.png' imageWidth='96' imageHeight='64'><TextRegion>"
           "<TextLine id='l'><Coords points='2,2 90,9 90,40 2,30'/><Baseline points='2,25 90,33'/>"
           "<Word><Coords><Point x='1' y='2'/></Coords><TextEquiv><Unicode>a</Unicode></TextEquiv>"
           "</Word><TextEquiv index='1'><Unicode>a &amp; b</Unicode></TextEquiv></TextLine>"
           "</TextRegion></Page></PcGts>"),
       file_of("<?xml version='1.0' "
               "encoding='windows-1252'?><alto><MeasurementUnit>pixel</MeasurementUnit>"
               "<fileName>a.tif</fileName><Page WIDTH='96' HEIGHT='64' PHYSICAL_IMG_NR='1'>"
               "<TextLine HPOS='2' VPOS='2.5' WIDTH='80' HEIGHT='30' BASELINE='2 20 80 24'><Shape>"
               "<Polygon POINTS='2 2 80 2 80 30'/></Shape><String CONTENT='a'/><SP/>"
               "<String CONTENT='b'/><HYP CONTENT='-'/></TextLine></Page></alto>")});
}

TEST(the_checkpoint_target_takes_its_seeds) {
  std::vector<FileData> seeds;
  for (const bool floats : {false, true}) {
    const FileData file = build_model_file({.characters = "ab", .floats = floats});
    seeds.push_back(file_of(as_text(find_components(file).network)));
  }
  train::State state = train::first_state(fuzz::tiny_weights());
  state.log.push_back(state.log.front());
  state.log.front().eval_error = 0.5;
  FileData own = train::checkpoint_of({}, state);
  own.resize(own.size() - sizeof(uint32_t));
  seeds.push_back(own);
  sow("checkpoint", seeds);
}
