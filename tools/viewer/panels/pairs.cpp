// The pairs window.
#include <algorithm>

#include "scree/contacts.h"
#include "scree/stats.h"
#include "viewer/panels/panels.hpp"

namespace viewer {
namespace {

constexpr size_t max_listed_pairs = 100;

struct PairCount {
    uint32_t pairs = 0, drops = 0;
};

PairCount count_pairs(const scree_world *world, scree_id id) {
    PairCount found;
    check(scree_inspect_pairs(world, id, nullptr, 0, &found.pairs, &found.drops));
    return found;
}

std::vector<scree_contact> contacts_of(const scree_world *world, scree_id id) {
    std::vector<scree_contact> contacts;
    if (!settings_of(world).keep_contacts) return contacts;
    read_all(contacts, [&](scree_contact *first, uint32_t capacity, uint32_t *count) {
        return scree_body_get_contacts(world, id, first, sizeof *first, capacity, count);
    });
    return contacts;
}

std::string cap_names(uint32_t drops) {
    std::string names;
    for (uint32_t drop = 0; const char *name = scree_drop_name(drop); drop++) {
        if (drops >> drop & 1) names.append(names.empty() ? "" : ", ").append(name);
    }
    return names;
}

void show_row(State &state, scree_id id) {
    const scree_world *world = state.session.world();
    PairCount found = count_pairs(world, id);
    ImGui::TableNextColumn();
    if (ImGui::Selectable(state.session.name_of(id).c_str(), id == state.look.selected,
                          ImGuiSelectableFlags_SpanAllColumns)) {
        state.look.selected = id;
    }
    ImGui::TableNextColumn();
    if (field_of<uint32_t>(world, id, SCREE_FIELD_KIND) == SCREE_KIND_SPHERE) {
        ImGui::Text("%u", field_of<uint32_t>(world, id, SCREE_FIELD_LOD));
    }
    ImGui::TableNextColumn();
    ImGui::Text("%u", found.pairs);
    ImGui::TableNextColumn();
    uint32_t contacts = 0;
    if (scree_body_get_contacts(world, id, nullptr, 0, 0, &contacts) == SCREE_OK) {
        ImGui::Text("%u", contacts);
    }
    ImGui::TableNextColumn();
    ImGui::TextColored(warning_color, "%s", cap_names(found.drops).c_str());
}

void show_table(State &state, const std::vector<scree_id> &ids) {
    constexpr ImGuiTableFlags flags =
        ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable;
    if (!ImGui::BeginTable("bodies", 5, flags, {0, 0.6f * ImGui::GetContentRegionAvail().y}))
        return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("body");
    for (const char *title : {"tier", "pairs", "contacts"}) {
        ImGui::TableSetupColumn(title, ImGuiTableColumnFlags_WidthFixed);
    }
    ImGui::TableSetupColumn("at a cap");
    ImGui::TableHeadersRow();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(ids.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; row++) {
            show_row(state, ids[static_cast<size_t>(row)]);
        }
    }
    ImGui::EndTable();
}

void show_selected(const Session &session, scree_id id) {
    const scree_world *world = session.world();
    if (!scree_body_exists(world, id)) {
        ImGui::TextDisabled("Select a body, here or in the view.");
        return;
    }
    std::vector<scree_id> others;
    read_all(others, [&](scree_id *first, uint32_t capacity, uint32_t *count) {
        return scree_inspect_pairs(world, id, first, capacity, count, nullptr);
    });
    std::vector<scree_contact> contacts = contacts_of(world, id);
    ImGui::Text("%s has %zu candidates and %zu contacts", session.name_of(id).c_str(),
                others.size(), contacts.size());
    contacts.resize(std::min(contacts.size(), max_listed_pairs));
    others.resize(std::min(others.size(), max_listed_pairs));
    for (const scree_contact &contact : contacts) {
        ImGui::Text("  %-16s depth %.4f, impulse %.3g", session.name_of(contact.other).c_str(),
                    static_cast<double>(contact.depth), static_cast<double>(contact.impulse));
        others.erase(std::remove(others.begin(), others.end(), contact.other), others.end());
    }
    for (scree_id other : others) ImGui::TextDisabled("  %s", session.name_of(other).c_str());
}

} // namespace

void PairsPanel::borrow_debug(Session &session, bool wanted) {
    scree_world_def def = settings_of(session.world());
    bool gives_back = !wanted && borrowed_in_load == session.loads;
    if (!gives_back && (def.debug || !wanted)) return;
    def.debug = wanted;
    check(scree_world_set_def(session.world(), &def));
    borrowed_in_load = wanted ? session.loads : 0;
}

void PairsPanel::list_bodies(const scree_world *world) {
    read_all(ids, [&](scree_id *first, uint32_t capacity, uint32_t *count) {
        return scree_group_get(world, SCREE_KIND_ALL, UINT32_MAX, SCREE_FIELD_ID, first,
                               sizeof *first, capacity, count);
    });
    if (!only_capped) return;
    auto is_free = [&](scree_id id) { return count_pairs(world, id).drops == 0; };
    ids.erase(std::remove_if(ids.begin(), ids.end(), is_free), ids.end());
}

void PairsPanel::show(State &state) {
    borrow_debug(state.session, state.shows_pairs);
    if (!state.shows_pairs) return;
    place_panel({0.4f, 1}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize({440, 340}, ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Pairs", &state.shows_pairs)) {
        ImGui::Checkbox("only bodies at a cap", &only_capped);
        list_bodies(state.session.world());
        show_table(state, ids);
        ImGui::BeginChild("selected");
        show_selected(state.session, state.look.selected);
        ImGui::EndChild();
    }
    ImGui::End();
}

} // namespace viewer
