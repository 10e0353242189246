#include "formats/file.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

namespace mrf {

namespace fs = std::filesystem;

std::string ReadFile(const std::string& path) {
  std::error_code error;
  if (fs::is_directory(path, error)) throw InputError("cannot read {}: it is a folder", path);
  const auto size = fs::file_size(path, error);
  if (!error && size > kMaxFileBytes) {
    throw InputError("cannot read {}: it is larger than the limit of {} bytes", path, FormatCount(kMaxFileBytes));
  }
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError("cannot read {}: {}", path, std::strerror(errno));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

void WriteFile(const std::string& path, std::string_view bytes) {
  const std::string partial = path + ".partial";
  std::ofstream file(partial, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  std::error_code error(file ? 0 : errno, std::generic_category());
  if (file) fs::rename(partial, path, error);
  if (file && !error) return;
  std::error_code ignored;
  fs::remove(partial, ignored);
  throw InputError("cannot write {}: {}", path, error.message());
}

std::string Extension(const std::string& path) {
  std::string extension = fs::path(path).extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
  return extension;
}

}  // namespace mrf
