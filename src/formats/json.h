#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/options.h"

namespace mrf {

using Json = nlohmann::ordered_json;

// JSON has no infinity, so it is written as the string "inf".
Json NumberToJson(double number);
double NumberFromJson(const Json& json);

Json SettingsToJson(const Settings& settings);
Settings SettingsFromJson(const Json& json);

// Bytes that are not UTF-8, as in some file names, become U+FFFD.
std::string Dump(const Json& json);

Json ParseJson(std::string_view bytes);

// Parses, then calls read(json). Any fault in the text or its structure becomes an InputError.
template <class Read>
auto ReadJson(std::string_view bytes, const Read& read) {
  try {
    return read(ParseJson(bytes));
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw InputError("its JSON is damaged: {}", message.substr(message.find("] ") + 2));
  }
}

}  // namespace mrf
