#include "netdebug/diagnosis/rules.h"

#include "genlib/core/files.h"
#include "genlib/core/text.h"
#include "genlib/formats/sections.h"

namespace seedscope {
namespace {

bool names(const std::vector<std::string>& list, std::string_view name) {
    return !list.empty() && std::ranges::count(list, lowered(name)) > 0;
}

using Lists = std::vector<std::pair<std::string, std::vector<std::string>*>>;

/// Adds a setting's names to the list that its key stands for, in the singular or the plural.
Result<void> addNames(const Setting& setting, const Lists& lists, std::vector<std::string> keys) {
    for (const auto& [key, list] : lists) {
        keys.push_back(key);
        const std::string singular = key == "entities" ? "entity" : key.substr(0, key.size() - 1);
        if (setting.key != key && setting.key != singular) {
            continue;
        }
        std::string text = setting.value;
        std::ranges::replace(text, ';', ',');
        std::erase(text, '"');
        for (const std::string_view name : split(text, ',')) {
            if (!trimmed(name).empty()) {
                list->emplace_back(trimmed(name));
            }
        }
        if (list->empty()) {
            return badInput("line {}: '{}' names nothing. List names with commas between them, or "
                            "remove the line",
                            setting.line, setting.key);
        }
        return {};
    }
    return badInput("line {}: {}", setting.line, unknownName("setting", setting.key, keys));
}

Result<Rules::Accepted> readAccepted(const TextSection& section) {
    SEEDSCOPE_TRY(info, within(fmt::format("line {}", section.line),
                               findNamed(allCauses(), &CauseInfo::name, section.name, "cause")));
    Rules::Accepted rule{section.line, info->cause};
    for (const Setting& setting : section.settings) {
        if (setting.key != "up_to") {
            SEEDSCOPE_CHECK(addNames(
                setting,
                {{"peers", &rule.peers}, {"kinds", &rule.kinds}, {"entities", &rule.entities}},
                {"up_to"}));
            continue;
        }
        rule.upTo = parseNumber<double>(setting.value);
        if (!rule.upTo || !std::isfinite(*rule.upTo)) {
            return badInput("line {}: 'up_to' must be a number such as 0.5, not {}", setting.line,
                            inQuotes(setting.value));
        }
        if (info->unit == "×" && std::abs(*rule.upTo) < 0.5) {
            return badInput(
                "line {}: the value of {} is a ratio. For 10% either way, write 'up_to = 1.1'",
                setting.line, info->name);
        }
    }
    return rule;
}

} // namespace

bool Rules::Accepted::covers(const Finding& finding) const {
    const auto allows = [](const std::vector<std::string>& list, const auto& items, auto nameOf) {
        return list.empty() || (!items.empty() && std::ranges::all_of(items, [&](const auto& item) {
                   return names(list, std::invoke(nameOf, item));
               }));
    };
    const bool small =
        !upTo || !finding.value || severityOf(cause, *finding.value) <= severityOf(cause, *upTo);
    return finding.cause == cause && small && (peers.empty() || names(peers, finding.peerName)) &&
           allows(kinds, finding.kinds, std::identity{}) &&
           allows(entities, finding.entities, &protocol::Id::text);
}

Result<Rules> Rules::parse(std::string_view text) {
    SEEDSCOPE_TRY(sections, parseSections(text));
    Rules rules;
    for (const TextSection& section : sections) {
        if (section.kind == "accept") {
            SEEDSCOPE_TRY(rule, readAccepted(section));
            rules.accepted.push_back(std::move(rule));
            continue;
        }
        if (section.kind != "ignore" || !section.name.empty()) {
            return badInput("line {}: a heading must be [ignore] or [accept CAUSE]", section.line);
        }
        for (const Setting& setting : section.settings) {
            SEEDSCOPE_CHECK(addNames(
                setting, {{"kinds", &rules.ignoredKinds}, {"props", &rules.ignoredProps}}, {}));
        }
    }
    return rules;
}

Result<Rules> Rules::read(const std::filesystem::path& file) {
    SEEDSCOPE_TRY(text, readFile(file, std::size_t{1} << 20U));
    return within(file.string(), parse(text));
}

bool Rules::ignoresKind(std::string_view kind) const {
    return names(ignoredKinds, kind);
}

bool Rules::ignoresProp(std::string_view name) const {
    return names(ignoredProps, name);
}

bool Rules::accepts(const Finding& finding) const {
    return std::ranges::any_of(accepted,
                               [&](const Accepted& rule) { return rule.covers(finding); });
}

} // namespace seedscope
