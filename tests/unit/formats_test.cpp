#include <stb_image_write.h>

#include <cmath>

#include "formats/base64.h"
#include "formats/graph_json.h"
#include "formats/labelling.h"
#include "formats/matrix.h"
#include "formats/npy.h"
#include "formats/picture.h"
#include "formats/uai.h"
#include "support.h"

namespace mrf {
namespace {

using namespace std::string_literals;

std::vector<double> Values(const Array& array) {
  std::vector<double> values(array.size());
  for (size_t i = 0; i < values.size(); ++i) values[i] = array[i];
  return values;
}

std::string Npy(const std::string& type, const std::string& shape, const std::string& data, bool fortran = false) {
  const std::string header =
      "{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': " + shape + ", }\n";
  return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + data;
}

TEST(Npy, ReadsEveryTypeByteOrderAndMemoryOrder) {
  const std::vector<double> expected{1, -2};
  EXPECT_EQ(Values(ReadNpy(Npy("|i1", "(2,)", "\1\xfe"))), expected);
  EXPECT_EQ(Values(ReadNpy(Npy(">i2", "(2,)", "\0\1\xff\xfe"s))), expected);
  EXPECT_EQ(Values(ReadNpy(Npy("<f2", "(2,)", "\0\x3c\0\xc0"s))), expected);
  EXPECT_EQ(Values(ReadNpy(Npy("<f4", "(2,)", "\0\0\x80\x3f\0\0\0\xc0"s))), expected);
  EXPECT_EQ(Values(ReadNpy(Npy(">f8", "(1,)", "\x3f\xb9\x99\x99\x99\x99\x99\x9a"))), std::vector{0.1});
  EXPECT_EQ(Values(ReadNpy(Npy("|u1", "(2, 3)", "\1\4\2\5\3\6", true))), (std::vector<double>{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(Values(ReadNpy(WriteNpy({1, 2}, Labelling{7, 300}))), (std::vector<double>{7, 300}));
}

TEST(Npy, NamesWhatIsWrong) {
  EXPECT_TRUE(Refuses([] { ReadNpy(Npy("<f4", "(900, 900, 900)", "")); }, "cut short"));
  EXPECT_TRUE(Refuses([] { ReadNpy(Npy("<f4", "(99999, 99999, 99999)", "")); }, "limit"));
  EXPECT_TRUE(Refuses([] { ReadNpy(Npy("<c8", "(1,)", "12345678")); }, "not a plain"));
  EXPECT_TRUE(Refuses([] { ReadNpy("PK\3\4 and so on"); }, ".npz"));
}

TEST(Pictures, EveryNetpbmFormGivesTheSamePicture) {
  const std::vector<uint8_t> expected{255, 0, 0, 255};
  for (const std::string& bytes :
       {"P1\n# comment\n2 2\n01\n10\n"s, "P4 2 2\n\x40\x80"s, "P2\r\n2 2\r\n# max\r\n15\r\n15 0\r\n0 15"s,
        "P5 2 2 255\n\xff\0\0\xff"s, "P5 2 2 1000\n\x03\xe8\0\0\0\0\x03\xe8"s, "P3 2 2 1  1 1 1  0 0 0  0 0 0  1 1 1"s,
        "P6 2 2 1\n\1\1\1\0\0\0\0\0\0\1\1\1"s}) {
    EXPECT_EQ(ReadImage(bytes).values, expected) << bytes;
  }
}

TEST(Pictures, PfmStartsAtTheBottomAndKeepsInfinity) {
  EXPECT_EQ(ReadPlane("Pf\n1 2\n-1.0\n\0\0\x80\x7f\0\0\x20\x40"s).values, (std::vector<float>{2.5, INFINITY}));
}

TEST(Pictures, TransparencyIsOverWhite) {
  Image image(2, 1, 4);
  image.values = {10, 20, 30, 255, 10, 20, 30, 0};
  EXPECT_EQ(ReadImage(WritePng(image)).values, (std::vector<uint8_t>{10, 20, 30, 255, 255, 255}));
}

TEST(Pictures, APhoneJpegIsTurnedUpright) {
  Image stored(32, 16);
  for (int y = 0; y < 8; ++y) std::fill_n(&stored.at(0, y), 8, 255);
  std::string jpeg;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
  };
  stbi_write_jpg_to_func(append, &jpeg, 32, 16, 1, stored.values.data(), 95);
  // For each orientation, whether the stored top left corner ends on the right, and at the bottom.
  const std::array<std::pair<bool, bool>, 8> corners{{{false, false},
                                                      {true, false},
                                                      {true, true},
                                                      {false, true},
                                                      {false, false},
                                                      {true, false},
                                                      {true, true},
                                                      {false, true}}};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const std::string exif = "\xff\xe1\0\x22"s + "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s +
                             static_cast<char>(orientation) + std::string(6, 0);
    const Image image = ReadImage(jpeg.substr(0, 2) + exif + jpeg.substr(2));
    EXPECT_EQ(image.width, orientation < 5 ? 32 : 16);
    const auto [right, bottom] = corners[orientation - 1];
    EXPECT_GT(image.at(right ? image.width - 1 : 0, bottom ? image.height - 1 : 0), 200) << orientation;
  }
}

TEST(Pictures, NameWhatIsWrong) {
  EXPECT_TRUE(Refuses([] { ReadImage("hello"); }, "not a PNG"));
  EXPECT_TRUE(Refuses([] { ReadImage(WritePng(Image(40, 40)).substr(0, 50)); }, "damaged"));
  EXPECT_TRUE(Refuses([] { ReadImage("P5 9000 9000 255\nabc"); }, "cut short"));
  EXPECT_TRUE(Refuses([] { ReadImage("P5 900000 900000 255\nabc"); }, "the height"));
}

TEST(Matrix, ReadsWhatSpreadsheetsSave) {
  for (const char* text : {"1,2.5\n3,4", "\ufeff1,2.5\r\n\r\n3,4\r\n", "1;2,5\n3;4\n;\n", "1\t2,5\n3\t4",
                           " 1  2.5\n3 4 \n", "My answer\na,b\n\"1\",\"2.5\",\n3,4,\n", "# note\n1, 2.5\r3, 4"}) {
    const Array array = ReadMatrix(text);
    EXPECT_EQ(array.shape, (std::vector<int64_t>{2, 2})) << text;
    EXPECT_EQ(Values(array), (std::vector<double>{1, 2.5, 3, 4})) << text;
  }
  EXPECT_TRUE(Refuses([] { ReadMatrix("#N/A,2\n3,4"); }, "line 1, cell 1"));
  EXPECT_TRUE(Refuses([] { ReadMatrix("1,2\n3,x"); }, "line 2, cell 2"));
  EXPECT_TRUE(Refuses([] { ReadMatrix("1,2\n\n3"); }, "line 3 has 1 cells"));
}

TEST(Labellings, SurviveEachFormatAndAreChecked) {
  const Model model = std::make_shared<const GridMrf>(MakeGrid(3, 2, 2, {}, [] { return 0; }));
  const Labelling labels{0, 1, 1, 0, 0, 1};
  for (const char* extension : {".npy", ".png", ".csv"})
    EXPECT_EQ(ReadLabelling(WriteLabelling(extension, model, labels), model), labels);
  EXPECT_EQ(ReadLabelling("-1 1 1\n-1 -1 1", model), labels);
  EXPECT_EQ(ReadLabelling("0 255 255\n0 0 255", model), labels);
  EXPECT_TRUE(Refuses([&] { ReadLabelling("0 1\n1 0\n0 1", model); }, "3×2 labels, but the model needs 2×3"));
  EXPECT_TRUE(Refuses([&] { ReadLabelling("0 1 1\n0 2 1", model); }, "row 2, column 2"));
}

TEST(Uai, ReadsPotentialsAndBothEvidenceLayouts) {
  const FactorGraph graph = ReadUai("\xef\xbb\xbfMARKOV\r\n2\r\n2 3\r\n1\r\n2 1 0\r\n\r\n6\r\n1 0 1 1 1 1\r\n");
  EXPECT_EQ(graph.Evaluate({1, 0}).total(), kInfinity);
  EXPECT_EQ(graph.Evaluate({0, 1}).total(), 0);
  for (const char* text : {"1 4 2", "1\n1 4 2\n"}) {
    const auto evidence = ReadUaiEvidence(text);
    ASSERT_EQ(evidence.size(), 1);
    EXPECT_EQ(std::pair(evidence[0].variable, evidence[0].label), std::pair(4, 2));
  }
}

TEST(Uai, NamesTheLineOfAFault) {
  EXPECT_TRUE(Refuses([] { ReadUaiEvidence(""); }, "empty"));
  EXPECT_TRUE(Refuses([] { ReadUai("MARKOV\n2\n2 2\n1\n2 0 5\n4\n1 1 1 1"); }, "line 5"));
  EXPECT_TRUE(Refuses([] { ReadUai("MARKOV\n1\n2\n1\n1 0\n3\n1 1 1"); }, "line 6: this table has 3 entries"));
  EXPECT_TRUE(Refuses([] { ReadUai("MARKOV\n1\n2\n1\n1 0\n2\n1 -1"); }, "line 7: a potential"));
  EXPECT_TRUE(Refuses([] { ReadUai("MARKOV\n1\n2\n1\n1 0\n2\n1"); }, "the file ends"));
}

TEST(GraphJson, KeepsNamesRolesAndExactEnergies) {
  const FactorGraph graph{.variables = {{"a \"b\"", 3}}, .factors = {{{0}, {0.1, 800, kInfinity}, true}}};
  const FactorGraph read = ReadGraphJson(WriteGraphJson(graph));
  EXPECT_EQ(read.variables[0].name, graph.variables[0].name);
  EXPECT_EQ(read.factors[0].energies, graph.factors[0].energies);
  EXPECT_TRUE(read.factors[0].is_likelihood);
  EXPECT_TRUE(Refuses([] { ReadGraphJson("{\"variables\": [\n}"); }, "line 2"));
  EXPECT_TRUE(Refuses([] { ReadGraphJson(std::string(100000, '[')); }, "nested"));
}

TEST(Base64, MatchesTheStandardsExamples) {
  for (const auto& [bytes, text] :
       {std::pair{"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}, {"\xff\xfe", "//4="}}) {
    EXPECT_EQ(EncodeBase64(bytes), text);
    EXPECT_EQ(DecodeBase64(text), bytes);
  }
}

}  // namespace
}  // namespace mrf
