#include "ui/theme.h"

#include "base/embedded.h"

namespace mrf {

EmbeddedFiles FontFiles();

namespace {

constexpr ImU32 Rgb(unsigned hex) { return IM_COL32(hex >> 16, hex >> 8 & 255, hex & 255, 255); }

ImFont* LoadFont(std::string_view name) {
  const std::string_view bytes = FontFiles().at(name);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                                    kBodySize, &config);
}

}  // namespace

ImU32 WithAlpha(ImU32 colour, float alpha) {
  return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT;
}

void Theme::LoadFonts() {
  regular = LoadFont("Inter-Regular.ttf");
  bold = LoadFont("Inter-SemiBold.ttf");
}

void Theme::SetDark(bool dark) {
  page = Rgb(dark ? 0x111318 : 0xeef0f4);
  panel = Rgb(dark ? 0x1b1e26 : 0xffffff);
  well = Rgb(dark ? 0x272b36 : 0xf1f3f7);
  line = Rgb(dark ? 0x394050 : 0xd9dde6);
  text = Rgb(dark ? 0xe9ebf1 : 0x191d27);
  muted = Rgb(dark ? 0xa0a8b8 : 0x586070);
  accent = Rgb(dark ? 0x8aa2ff : 0x3554d1);
  on_accent = Rgb(dark ? 0x10142a : 0xffffff);
  likelihood = Rgb(dark ? 0xf0a35c : 0xb85c00);
  prior = Rgb(dark ? 0x4fcabd : 0x087f76);
  danger = Rgb(dark ? 0xff8f87 : 0xbd2a22);

  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {14, 12};
  style.ItemSpacing = {kGap, 6};
  style.WindowBorderSize = 0;
  style.ChildRounding = style.PopupRounding = style.WindowRounding = 8;
  style.ScrollbarSize = 10;
  const auto set = [&](ImGuiCol which, ImU32 colour) { style.Colors[which] = ImGui::ColorConvertU32ToFloat4(colour); };
  set(ImGuiCol_Text, text);
  set(ImGuiCol_WindowBg, 0);
  set(ImGuiCol_ChildBg, 0);
  set(ImGuiCol_PopupBg, panel);
  set(ImGuiCol_Border, line);
  set(ImGuiCol_ScrollbarBg, 0);
  set(ImGuiCol_ScrollbarGrab, line);
  set(ImGuiCol_ScrollbarGrabHovered, muted);
  set(ImGuiCol_ScrollbarGrabActive, muted);
}

}  // namespace mrf
