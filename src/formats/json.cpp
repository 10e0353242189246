#include "formats/json.h"

#include <cmath>

#include "base/limits.h"
#include "base/text.h"
#include "formats/tokens.h"

namespace mrf {

Json NumberToJson(double number) {
  if (!std::isfinite(number)) return fmt::format("{}", number);
  if (number == std::floor(number) && std::abs(number) < 0x1p53) return static_cast<int64_t>(number);
  return number;
}

double NumberFromJson(const Json& json) {
  if (!json.is_string()) return json.get<double>();
  const auto text = json.get<std::string>();
  const std::optional<double> number = ParseNumber(text);
  if (!number) throw InputError("{} is not a number", Quote(text));
  return *number;
}

Json SettingsToJson(const Settings& settings) {
  Json json = Json::object();
  for (const auto& [key, value] : settings) {
    const auto* number = std::get_if<double>(&value);
    json[key] = number ? NumberToJson(*number) : std::visit([](const auto& held) { return Json(held); }, value);
  }
  return json;
}

// As text, which each option's own check reads.
Settings SettingsFromJson(const Json& json) {
  Settings settings;
  for (const auto& [key, value] : json.items())
    settings[key] = value.is_string() ? value.get<std::string>() : value.dump();
  return settings;
}

std::string Dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json ParseJson(std::string_view bytes) {
  return Json::parse(AsText(bytes), [](int depth, Json::parse_event_t, const Json&) {
    if (depth > kMaxNesting) throw InputError("its JSON is nested deeper than the limit of {}", kMaxNesting);
    return true;
  });
}

}  // namespace mrf
