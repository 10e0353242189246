#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "problems/problem.h"

namespace mrf {

// A file as it was opened. It is decoded on first use, and once, however many recipes share it.
class InputFile {
 public:
  InputFile(std::string name, std::string bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {}

  static std::shared_ptr<const InputFile> FromAsset(const std::string& name);
  static std::shared_ptr<const InputFile> FromGraph(const FactorGraph& graph);

  const std::string& name() const { return name_; }
  bool is_edited() const { return name_ == kEditedName; }
  const std::string& bytes() const { return bytes_; }
  // Throws InputError, with the file's name.
  Content Decode(InputKind kind) const;

 private:
  static constexpr const char* kEditedName = "edited model";

  std::string name_;
  std::string bytes_;
  mutable std::mutex mutex_;
  mutable std::map<InputKind, Content> decoded_;
};

using InputPointer = std::shared_ptr<const InputFile>;

}  // namespace mrf
