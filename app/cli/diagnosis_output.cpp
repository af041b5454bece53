#include "app/cli/diagnosis_output.h"

#include "genlib/core/text.h"

#include <nlohmann/json.hpp>

namespace seedscope::cli {
namespace {

using Json = nlohmann::ordered_json;
using protocol::Mode;
using Summary = Report::PeerSummary;

const char* nameOf(ClockBasis basis) {
    return std::array{"ping", "epoch", "motion"}.at(static_cast<std::size_t>(basis));
}

const char* stateOf(const Change& change) {
    if (change.before && change.after) {
        return "remains";
    }
    return change.after ? "new" : "gone";
}

/// To a millionth, or to six digits: the rest is noise, which would change with every run.
Json numberOf(std::optional<double> number) {
    return number ? Json(*parseNumber<double>(fmt::format(
                        fmt::runtime(std::abs(*number) < 1 ? "{:.6g}" : "{:.6f}"), *number)))
                  : Json();
}

Json jsonOf(const Finding& finding) {
    Json entities = Json::array();
    for (const protocol::Id& id : finding.entities) {
        entities.push_back(id.text());
    }
    return {{"cause", infoOf(finding.cause).name},
            {"peer", finding.peerName},
            {"space", finding.space},
            {"entities", entities},
            {"kinds", finding.kinds},
            {"from", numberOf(finding.from)},
            {"to", numberOf(finding.to)},
            {"plainest", numberOf(finding.evidence.t)},
            {"value", numberOf(finding.value)},
            {"summary", finding.summary},
            {"fix", infoOf(finding.cause).fix}};
}

Json jsonOf(const Summary& peer) {
    Json json = {{"name", peer.name},
                 {"role", nameOf(peer.hello.role)},
                 {"build", peer.hello.build},
                 {"frames", peer.frames},
                 {"skipped_lines", peer.skippedLines}};
    if (peer.hello.role == protocol::Role::Client) {
        json["lag"] = numberOf(peer.lag(Mode::Interpolated));
        json["predicted_lag"] = numberOf(peer.lag(Mode::Predicted));
        json["clock"] = peer.basis ? Json(nameOf(*peer.basis)) : Json();
        json["compared"] = {{"seconds", numberOf(peer.seconds)}, {"entities", peer.entities}};
    }
    return json;
}

template <class Item>
Json jsonOf(const std::vector<Item>& items) {
    Json list = Json::array();
    for (const Item& item : items) {
        list.push_back(jsonOf(item));
    }
    return list;
}

/// Names and ids are the peers' own text, and must not steer a terminal.
std::string printable(std::string text) {
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return text;
}

template <class... Args>
void printLine(fmt::format_string<Args...> format, Args&&... args) {
    fmt::print("{}\n", printable(fmt::format(format, std::forward<Args>(args)...)));
}

std::string lagText(const Summary& peer) {
    const std::optional<double> lag = peer.lag(Mode::Interpolated);
    if (!lag) {
        return peer.basis == ClockBasis::Motion ? "lag unknown, aligned by motion" : "lag unknown";
    }
    return fmt::format("lag {:.0f} ms, clocks by {}", *lag * 1000,
                       peer.basis == ClockBasis::Epoch ? "epoch alone" : "ping");
}

void printPeers(const Report& report) {
    for (const Summary& peer : report.peers) {
        if (peer.hello.role == protocol::Role::Server) {
            printLine("{}: the server, {} frames", peer.name, peer.frames);
        } else if (peer.seconds > 0) {
            printLine("{}: compared {} {} over {:.1f} s; {}", peer.name, peer.entities,
                      peer.entities == 1 ? "entity" : "entities", peer.seconds, lagText(peer));
        } else {
            printLine("{}: not compared", peer.name);
        }
    }
}

void printFinding(const Finding& finding) {
    const CauseInfo& cause = infoOf(finding.cause);
    fmt::print("\n");
    printLine("{}{}{}, from {:.1f} to {:.1f} s{}", cause.name, finding.value ? " " : "",
              finding.valueText(), finding.from, finding.to,
              finding.space.empty() ? "" : " in " + inQuotes(finding.space));
    printLine("  {}.", finding.summary);
    printLine("  Usual fix: {}", cause.fix);
}

void printChanges(const Report& report, const Report& before) {
    fmt::print("\nSince the earlier recording:\n");
    const std::vector<Change> changes = changesBetween(before, report);
    for (const Change& change : changes) {
        const Finding& finding = change.after ? *change.after : *change.before;
        const bool both = change.before && change.after && finding.value;
        printLine("  {:8}{}: {}{}", stateOf(change), infoOf(finding.cause).name, finding.summary,
                  both ? fmt::format(" (it was {})", change.before->valueText()) : "");
    }
    if (changes.empty()) {
        fmt::print("  neither has a finding\n");
    }
    for (const Summary& peer : report.peers) {
        const auto earlier = std::ranges::find(before.peers, peer.name, &Summary::name);
        if (earlier != before.peers.end() && earlier->seconds > 0) {
            printLine("  {} had {}, over {:.1f} s", peer.name, lagText(*earlier), earlier->seconds);
        }
    }
}

} // namespace

void printDiagnosis(const Report& report, const std::optional<Report>& before) {
    printPeers(report);
    for (const std::string& note : report.notes) {
        printLine("Note: {}", note);
    }
    for (const Finding& finding : report.accepted) {
        printLine("Accepted {}: {}.", infoOf(finding.cause).name, finding.summary);
    }
    for (const Finding& finding : report.findings) {
        printFinding(finding);
    }
    if (before) {
        printChanges(report, *before);
    }
    const std::size_t count = report.findings.size();
    fmt::print("\n{} {}.\n", count == 0 ? "No" : std::to_string(count),
               count == 1 ? "finding" : "findings");
}

void printDiagnosisJson(const Report& report, const std::optional<Report>& before) {
    Json json = {{"peers", jsonOf(report.peers)},
                 {"findings", jsonOf(report.findings)},
                 {"accepted", jsonOf(report.accepted)},
                 {"notes", report.notes}};
    if (before) {
        json["before"] = {{"peers", jsonOf(before->peers)}, {"findings", jsonOf(before->findings)}};
        json["changes"] = Json::array();
        for (const Change& change : changesBetween(*before, report)) {
            json["changes"].push_back({{"state", stateOf(change)},
                                       {"before", change.before ? jsonOf(*change.before) : Json()},
                                       {"after", change.after ? jsonOf(*change.after) : Json()}});
        }
    }
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

void warnOfSkippedLines(const Report& report) {
    for (const Summary& peer : report.peers) {
        if (peer.skippedLines > std::ssize(peer.problems)) {
            fmt::print(stderr, "seedscope: {}: {} lines were skipped. The last were:\n",
                       printable(peer.name), peer.skippedLines);
        }
        for (const Problem& problem : peer.problems) {
            fmt::print(stderr, "seedscope: {}: skipped line {}: {}\n", printable(peer.name),
                       problem.line, problem.cause);
        }
    }
}

} // namespace seedscope::cli
