#pragma once

#include "netdebug/diagnosis/align/aligner.h"
#include "netdebug/diagnosis/verdict.h"

// The detectors that read how a client as a whole relates to its server.
namespace seedscope::detect {

std::optional<Verdict> clockDrift(const Pairing& pair, const Aligner& aligner);
std::optional<Verdict> excessLag(const Pairing& pair, const Aligner& aligner);
std::optional<Verdict> transform(const Aligner& aligner, const Interval& when);

/// The lag of that mode over the whole run, in milliseconds.
Evidence lagEvidence(const Pairing& pair, const Aligner& aligner, protocol::Mode mode, double t);

/// Sentences on what the streams cannot tell about this client's lag.
std::vector<std::string> doubts(const Pairing& pair, const Aligner& aligner);

} // namespace seedscope::detect
