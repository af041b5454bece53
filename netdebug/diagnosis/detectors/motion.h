#pragma once

#include "netdebug/diagnosis/story.h"

// The detectors that explain why one entity is in the wrong place.
namespace seedscope::detect {

// These read a whole story, since their faults are small at any one time but keep coming back.

std::optional<Verdict> wrongSpeed(const Story& story);
std::optional<Verdict> correctedSpeed(const Story& story);
std::optional<Verdict> accumulatedSpeed(const Story& story);
std::optional<Verdict> offset(const Story& story);
std::optional<Verdict> overrun(const Story& story);

// These explain one episode.

using Episode = Story::Episode;

std::optional<Verdict> impulse(const Story& story, const Episode& episode);
std::optional<Verdict> coasting(const Story& story, const Episode& episode);
std::optional<Verdict> ownPace(const Story& story, const Episode& episode);
std::optional<Verdict> collision(const Story& story, const Episode& episode);
std::optional<Verdict> lostUpdate(const Story& story, const Episode& episode);
std::optional<Verdict> unexplained(const Story& story, const Episode& episode);

/// Tries each of the above, the most particular first. `lingering` is the fault that left the error
/// with which the dossier begins.
Verdicts motion(const Dossier& dossier, const Pairing& pair, const Aligner& aligner,
                std::span<const Interval> blind, const std::optional<Docket::Key>& lingering);

/// The middle one on each axis.
Vec3 usualError(std::span<const Story::Sample> samples);

/// The sentences that several detectors share.
Verdict speedVerdict(const Story& story, const Interval& when, double ratio, double plainest);

Verdict pushVerdict(const Story& story, const Interval& when, double ratio, double plainest,
                    std::string_view force);

/// Whether the server's entity, stopped at that time, has a wall or a body ahead, or still pushes.
bool isBlocked(const Story& story, double t, const Vec3& heading);

} // namespace seedscope::detect
