"""Altair specs. They hold no data, words or colours, so each is built once and serves every film."""

from logit_lab.stage.charts.axes import chart

__all__ = ["chart"]
