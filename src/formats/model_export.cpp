#include "formats/model_export.h"

#include "base/error.h"
#include "base/text.h"
#include "formats/graph_json.h"
#include "formats/uai.h"
#include "model/linear_program.h"

namespace mrf {

std::string ExportModel(std::string_view extension, const Model& model) {
  const auto* graph = ModelAs<FactorGraph>(model);
  if (graph == nullptr) throw InputError("only a table model can be exported");
  if (extension == ".uai") return WriteUai(*graph);
  if (extension == ".evid") return WriteUaiEvidence(*graph);
  if (extension == ".json") return WriteGraphJson(*graph);
  if (extension == ".lp") return WriteProgram(*graph).text;
  throw InputError("a model is exported as .uai, .evid, .json or .lp, not {}", Quote(extension));
}

}  // namespace mrf
