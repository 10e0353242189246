#include "ui/mirror.h"

#include <imgui_internal.h>

#include <cmath>

#include "formats/json.h"

namespace mrf {

void Mirror::BeginFrame() {
  records_.clear();
  uses_.clear();
  present_.reset();
  if (waiting_.empty()) return;
  present_ = std::move(waiting_.front());
  waiting_.erase(waiting_.begin());
}

void Mirror::Receive(ImGuiID id, ControlEvent event) {
  const bool supersedes =
      !waiting_.empty() && waiting_.back().first == id && waiting_.back().second.kind == ControlEvent::Kind::kTyping;
  if (supersedes) waiting_.pop_back();
  waiting_.emplace_back(id, std::move(event));
}

std::optional<ControlEvent> Mirror::Add(ControlRecord record) {
  const ImGuiWindow& window = *ImGui::GetCurrentWindow();
  const ImGuiID item = ImGui::GetItemID();
  record.id = ImHashStr(record.role.c_str(), 0, item != 0 ? item : ImGui::GetID(record.label.c_str()));
  record.id += uses_[record.id]++;
  record.min = ImGui::GetItemRectMin();
  record.max = ImGui::GetItemRectMax();
  const bool is_under_menu =
      ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) && (window.Flags & ImGuiWindowFlags_Popup) == 0;
  record.reachable = !is_under_menu && window.ClipRect.Contains(ImRect(record.min, record.max));
  const ImGuiID id = record.id;
  records_.push_back(std::move(record));

  if (!present_ || present_->first != id) return std::nullopt;
  if (present_->second.kind == ControlEvent::Kind::kFocus) {
    ImGui::ScrollToItem(ImGuiScrollFlags_KeepVisibleEdgeY | ImGuiScrollFlags_KeepVisibleEdgeX);
    return std::nullopt;
  }
  return records_.back().enabled ? std::optional(present_->second) : std::nullopt;
}

std::string Mirror::ToJson() const {
  Json json = Json::array();
  for (const ControlRecord& record : records_) {
    json.push_back({record.id, record.role, record.label, record.value, record.help, record.enabled, record.selected,
                    record.reachable, std::lround(100 * record.fraction), std::lround(record.min.x),
                    std::lround(record.min.y), std::lround(record.max.x - record.min.x),
                    std::lround(record.max.y - record.min.y)});
  }
  return Dump(json);
}

}  // namespace mrf
