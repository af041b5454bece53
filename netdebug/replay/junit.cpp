#include "netdebug/replay/folder.h"

#include <pugixml.hpp>

#include <sstream>

namespace seedscope {
namespace {

constexpr const char* suiteName = "seedscope.replay";

/// A server publishes any file that follows this mark in a test's output, so no note may hold it.
constexpr std::string_view attachmentMark = "[[ATTACHMENT|";

std::string textOf(const Replayed& replayed) {
    std::string text = summaryOf(replayed);
    for (const std::string& line : detailsOf(replayed)) {
        text += '\n' + line;
    }
    for (std::size_t at = 0; (at = text.find(attachmentMark, at)) != std::string::npos;) {
        text[at + attachmentMark.size() - 1] = ' ';
    }
    return text;
}

/// Null for one that passed.
const char* tagOf(ReplayStatus status) {
    return status == ReplayStatus::Error     ? "error"
           : status == ReplayStatus::Skipped ? "skipped"
           : isSetback(status)               ? "failure"
                                             : nullptr;
}

void addCase(pugi::xml_node suite, const Replayed& replayed) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = suiteName;
    // With its folders, since GitLab keeps only the first test of each name.
    test.append_attribute("name") = printable(replayed.file.string()).c_str();
    test.append_attribute("time") = fmt::format("{:.3f}", replayed.seconds).c_str();
    std::string output;
    if (const char* tag = tagOf(replayed.status)) {
        pugi::xml_node verdict = test.append_child(tag);
        verdict.append_attribute("message") = summaryOf(replayed).c_str();
        verdict.text() = textOf(replayed).c_str();
    } else {
        output = textOf(replayed) + '\n';
    }
    if (!replayed.picture.empty()) {
        output += fmt::format("{}{}]]\n", attachmentMark, printable(replayed.picture.string()));
    }
    if (!output.empty()) {
        test.append_child("system-out").text() = output.c_str();
    }
}

} // namespace

std::string toJunit(std::span<const Replayed> all) {
    pugi::xml_document document;
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    pugi::xml_node suites = document.append_child("testsuites");
    pugi::xml_node suite = suites.append_child("testsuite");

    double seconds = 0;
    std::map<std::string_view, int> counts;
    for (const Replayed& replayed : all) {
        addCase(suite, replayed);
        seconds += replayed.seconds;
        if (const char* tag = tagOf(replayed.status)) {
            ++counts[tag];
        }
    }
    for (pugi::xml_node node : {suites, suite}) {
        node.append_attribute("name") = suiteName;
        node.append_attribute("tests") = all.size();
        node.append_attribute("failures") = counts["failure"];
        node.append_attribute("errors") = counts["error"];
        node.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
    }
    // Jenkins's schema does not allow this one on <testsuites>.
    suite.append_attribute("skipped") = counts["skipped"];

    std::ostringstream xml;
    document.save(xml, "  ");
    return std::move(xml).str();
}

} // namespace seedscope
