"""The audit, wired.

extractor ─┬→ fact_checker, debate ─┬→ judge → analyzer → synthesizer → gate, one repair
           └→ rhetoric ─────────────┘
"""

from dataclasses import replace
from typing import Any

from langgraph.graph import END, START, StateGraph

from audit_graph.agents.analyzer import count_outlets
from audit_graph.agents.debate import fit_to_show
from audit_graph.agents.extractor import extract_claims, extract_disagreements
from audit_graph.agents.fact_checker import FactChecker
from audit_graph.agents.judge import judge_claims
from audit_graph.agents.rhetoric import review_rhetoric
from audit_graph.agents.synthesizer import repair_draft, write_draft
from audit_graph.article import compose_audit
from audit_graph.gate import Gate
from audit_graph.ports import Encoder, Entailment
from audit_graph.records import Case, Dossier
from audit_graph.results import Audit

Update = dict[str, Any]


class Auditor:
    def __init__(self, checker: FactChecker, encoder: Encoder, entailment: Entailment) -> None:
        engine, limits = checker.engine, checker.limits

        def extractor(state: Case) -> Update:
            claims = extract_claims(state.dossier, engine, entailment, limits)
            disagreements = extract_disagreements(state.dossier, engine, encoder, entailment, limits)
            return {
                "claims": claims,
                "disagreements": disagreements,
                "unused": engine.left_out(state.dossier),
            }

        def fact_checker(state: Case) -> Update:
            return {"findings": checker.check_story(state.dossier, state.claims)}

        def rhetoric(state: Case) -> Update:
            return {"spans": review_rhetoric(state.dossier, engine)}

        def judge(state: Case) -> Update:
            return {"judgements": judge_claims(state, limits, engine)}

        def analyzer(state: Case) -> Update:
            return {"outlets": count_outlets(state, engine)}

        def synthesizer(state: Case) -> Update:
            return {"draft": write_draft(state.dossier, state.judgements, state.disagreements, engine)}

        def gate(state: Case) -> Update:
            passed = Gate(state, entailment, limits).review()
            if repaired := repair_draft(state, passed, engine, limits):
                passed = Gate(replace(state, draft=repaired), entailment, limits).review()
            shown = fit_to_show(state, entailment, limits)
            return {"audit": compose_audit(state, shown, passed, engine.name, limits)}

        graph = StateGraph(Case)
        for agent in (extractor, fact_checker, rhetoric, judge, analyzer, synthesizer, gate):
            graph.add_node(agent)
        graph.add_edge(START, "extractor").add_edge("extractor", "fact_checker")
        # LangGraph runs in steps. Starting here puts rhetoric in the same step as the slow fact-checker.
        graph.add_edge("extractor", "rhetoric")
        graph.add_edge(["fact_checker", "rhetoric"], "judge")
        graph.add_edge("judge", "analyzer").add_edge("analyzer", "synthesizer")
        graph.add_edge("synthesizer", "gate").add_edge("gate", END)
        self.graph = graph.compile()

    def audit(self, dossier: Dossier) -> Audit:
        audit: Audit = self.graph.invoke(Case(dossier))["audit"]
        return audit
