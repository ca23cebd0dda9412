// The settings window. The world's rows come from the library's own list of settings.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "scree/lod.h"
#include "viewer/panels/panels.hpp"

namespace viewer {
namespace {

// A drag changes a number by a share of itself, which suits 0.001 and 1,000 alike.
float drag_rate(float value) { return std::max(std::abs(value) * 0.01f, 1e-4f); }

bool edit_whole(const char *label, uint32_t *value, uint32_t least, uint32_t most) {
    return ImGui::DragScalar(label, ImGuiDataType_U32, value, 0.1f, &least, &most, nullptr,
                             ImGuiSliderFlags_AlwaysClamp);
}

bool edit_choice(const scree_member &member, int *value) {
    std::string names = std::string(member.choices) + '|';
    std::replace(names.begin(), names.end(), '|', '\0');
    return ImGui::Combo(member.name, value, names.c_str());
}

bool edit_bounds(const char *name, scree_bounds *bounds) {
    bool changed = ImGui::DragFloat3((std::string(name) + " min").c_str(), &bounds->min.x, 0.2f);
    return ImGui::DragFloat3((std::string(name) + " max").c_str(), &bounds->max.x, 0.2f) || changed;
}

bool edit_member(const scree_member &member, void *value) {
    auto *number = static_cast<float *>(value);
    auto *whole = static_cast<uint32_t *>(value);
    switch (member.type) {
    case SCREE_TYPE_FLOAT:
        return ImGui::DragFloat(member.name, number, drag_rate(*number), member.min, member.max,
                                "%.4g", ImGuiSliderFlags_AlwaysClamp);
    case SCREE_TYPE_VEC3:
        return ImGui::DragFloat3(member.name, number, 0.05f, 0, 0, "%.3g");
    case SCREE_TYPE_UINT32:
        return edit_whole(member.name, whole, static_cast<uint32_t>(member.min),
                          static_cast<uint32_t>(std::min(member.max, 1e9f)));
    case SCREE_TYPE_UINT64:
        return ImGui::InputScalar(member.name, ImGuiDataType_U64, value);
    case SCREE_TYPE_FLAG:
        return ImGui::CheckboxFlags(member.name, whole, 1);
    case SCREE_TYPE_CHOICE:
        return edit_choice(member, static_cast<int *>(value));
    case SCREE_TYPE_BOUNDS:
        return edit_bounds(member.name, static_cast<scree_bounds *>(value));
    default:
        return false;
    }
}

void edit_world(Session &session) {
    std::vector<scree_member> members;
    read_all(members, [](scree_member *first, uint32_t capacity, uint32_t *count) {
        return scree_members_describe(SCREE_STRUCT_WORLD_DEF, first, sizeof *first, capacity,
                                      count);
    });
    scree_world_def def = settings_of(session.world());
    bool changed = false;
    for (const scree_member &member : members) {
        if (member.fixed) continue;
        char *value = reinterpret_cast<char *>(&def) + member.offset;
        changed |= edit_member(member, value);
    }
    if (changed) session.report(scree_world_set_def(session.world(), &def));
}

bool edit_period(uint32_t &step_every) {
    static const uint32_t periods[] = {1, 2, 4, 8, 0};
    auto index = static_cast<int>(std::find(periods, periods + 4, step_every) - periods);
    static const char *const names[] = {"1", "2", "4", "8", "frozen"};
    bool changed = ImGui::Combo("step_every", &index, names, 5);
    step_every = periods[index];
    return changed;
}

bool edit_tier(scree_tier &tier, bool is_last) {
    bool changed = false;
    if (!is_last) {
        changed |= ImGui::DragFloat("range", &tier.range, drag_rate(tier.range), 0, 1e9f, "%.4g");
        changed |= ImGui::SliderFloat("vision_angle", &tier.vision_angle, 1, 180, "%.0f");
    }
    changed |= edit_period(tier.step_every);
    changed |= edit_whole("solver_iterations", &tier.solver_iterations, 0, 64);
    const std::pair<const char *, int32_t *> caps[] = {
        {"dynamics_in_cell", tier.dynamics_in_cell},
        {"statics_in_cell", tier.statics_in_cell},
        {"cells_per_body", tier.cells_per_body},
        {"pairs_per_body", tier.pairs_per_body},
        {"contacts_per_body", tier.contacts_per_body}};
    for (auto [name, values] : caps) {
        changed |= ImGui::DragInt3(name, values, 0.1f, SCREE_CAP_NONE, 1024);
    }
    return changed;
}

// The tier that was last gets a range, beyond those before it.
void add_tier(std::vector<scree_tier> &tiers, float first_range) {
    tiers.back().range = tiers.size() > 1 ? 2 * tiers[tiers.size() - 2].range : first_range;
    scree_tier added;
    check(scree_tier_init(&added, sizeof added, SCREE_PRESET_BUDGET));
    tiers.push_back(added);
}

void edit_tiers(State &state) {
    scree_world *world = state.session.world();
    std::vector<scree_tier> tiers;
    read_all(tiers, [&](scree_tier *first, uint32_t capacity, uint32_t *count) {
        return scree_world_get_tiers(world, first, sizeof *first, capacity, count);
    });
    size_t count = tiers.size();
    bool changed = false;
    ImGui::TextDisabled("A cap of -1 does not limit.");
    for (size_t i = 0; i < count; i++) {
        if (!ImGui::TreeNode(("tier " + std::to_string(i)).c_str())) continue;
        changed |= edit_tier(tiers[i], i + 1 == count);
        ImGui::TreePop();
    }
    if (count < SCREE_MAX_TIERS && ImGui::Button("add a tier")) {
        add_tier(tiers, state.camera.distance);
    }
    if (count > 1 && ImGui::Button("remove the last")) tiers.pop_back();
    if (!changed && tiers.size() == count) return;
    state.session.report(scree_world_set_tiers(world, tiers.data(), sizeof(scree_tier),
                                               static_cast<uint32_t>(tiers.size())));
}

} // namespace

void show_settings(State &state) {
    place_panel({1, 0}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize({370, 620}, ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Settings", &state.shows_settings)) {
        ImGui::PushItemWidth(-12 * ImGui::GetFontSize());
        if (ImGui::CollapsingHeader("World", ImGuiTreeNodeFlags_DefaultOpen)) {
            edit_world(state.session);
        }
        if (ImGui::CollapsingHeader("Level of detail")) edit_tiers(state);
        if (ImGui::CollapsingHeader("Picture")) {
            ImGui::Checkbox("shadows", &state.look.shadows);
            ImGui::Checkbox("ambient occlusion", &state.look.occlusion);
            ImGui::Checkbox("supersampling", &state.look.supersample);
        }
        ImGui::PopItemWidth();
    }
    ImGui::End();
}

} // namespace viewer
