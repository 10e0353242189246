#include "experiment/input_file.h"

#include "base/embedded.h"
#include "base/error.h"
#include "formats/graph_json.h"
#include "formats/npy.h"
#include "formats/picture.h"
#include "formats/uai.h"

namespace mrf {

EmbeddedFiles ExampleFiles();

namespace {

template <class T>
Content Share(T value) {
  return std::make_shared<const T>(std::move(value));
}

Content Read(std::string_view bytes, InputKind kind) {
  switch (kind) {
    case InputKind::kImage:
      return Share(ReadImage(bytes));
    case InputKind::kPlane:
      return Share(ReadPlane(bytes));
    case InputKind::kArray:
      return Share(ReadNpy(bytes));
    case InputKind::kGraph:
      return Share(IsGraphJson(bytes) ? ReadGraphJson(bytes) : ReadUai(bytes));
    case InputKind::kEvidence:
      break;
  }
  return Share(ReadUaiEvidence(bytes));
}

}  // namespace

InputPointer InputFile::FromAsset(const std::string& name) {
  static const auto kFiles = [] {
    std::map<std::string_view, InputPointer> files;
    for (const auto& [file, bytes] : ExampleFiles())
      files[file] = std::make_shared<InputFile>(std::string(file), std::string(bytes));
    return files;
  }();
  return kFiles.at(name);
}

InputPointer InputFile::FromGraph(const FactorGraph& graph) {
  return std::make_shared<InputFile>(kEditedName, WriteGraphJson(graph));
}

Content InputFile::Decode(InputKind kind) const {
  const std::scoped_lock lock(mutex_);
  try {
    if (!decoded_.contains(kind)) decoded_.emplace(kind, Read(bytes_, kind));
  } catch (const InputError& error) {
    throw InputError("cannot read {}: {}", name_, error.what());
  }
  return decoded_.at(kind);
}

}  // namespace mrf
