kind: raw_svg
svg: |
  <svg viewBox="0 0 640 200">
    <text class="t" x="20" y="32" font-size="16" font-weight="600">A ring buffer of six slots</text>
    <g font-size="14" text-anchor="middle">
      <rect class="chip" x="50" y="90" width="90" height="44"/>
      <rect class="tint1" x="140" y="90" width="90" height="44"/><text class="c1" x="185" y="117">A</text>
      <rect class="tint1" x="230" y="90" width="90" height="44"/><text class="c1" x="275" y="117">B</text>
      <rect class="tint1" x="320" y="90" width="90" height="44"/><text class="c1" x="365" y="117">C</text>
      <rect class="chip" x="410" y="90" width="90" height="44"/>
      <rect class="chip" x="500" y="90" width="90" height="44"/>
      <text class="t" x="185" y="60">read</text><path class="line" d="M185 66V88"/>
      <text class="t" x="455" y="60">write</text><path class="line" d="M455 66V88"/>
      <path class="line" d="M545 134V160H95V136"/>
      <text class="t-dim" x="320" y="180" font-size="12">wraps round</text>
    </g>
  </svg>
