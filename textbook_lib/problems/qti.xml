<?xml version="1.0" encoding="UTF-8"?>
{% macro material(html) %}<material><mattext texttype="text/html">{{ html|forceescape }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro asked(question, part) %}
<div>{{ question.statement|block|safe }}
{% if question.parts|length > 1 %}
<ol>{% for each in question.parts %}<li>{{ each.label|html(inline=true)|safe }}</li>{% endfor %}</ol>
<p><strong>Answer only part {{ question.parts.index(part) + 1 }} here</strong> ({{ part|form }}).</p>
{% else %}
<p>{{ part.label|html(inline=true)|safe }} ({{ part|form }}):</p>
{% endif %}
</div>
{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ name }}" title="{{ title }}">
<qtimetadata>{{ field("cc_maxattempts", 1) }}</qtimetadata>
<section ident="root_section">
{% for problem, versions in questions.items() %}
{% set number = loop.index %}
{% for index in range(versions|map(attribute="parts")|map("length")|max) %}
{% set group = name ~ "_" ~ number ~ "_" ~ loop.index %}
<section ident="{{ group }}" title="{{ problem.title }}, part {{ loop.index }}">
<selection_ordering><selection><selection_number>1</selection_number>
<selection_extension><points_per_item>1</points_per_item></selection_extension>
</selection></selection_ordering>
{% for question in versions if index < question.parts|length %}
{% set part = question.parts[index] %}
<item ident="{{ group }}_{{ loop.index }}" title="{{ problem.title }}, part {{ index + 1 }}, version {{ loop.index }}">
<itemmetadata><qtimetadata>
{{ field("question_type", "multiple_choice_question" if part is choice else "numerical_question") }}
{{ field("points_possible", 1) }}
</qtimetadata></itemmetadata>
<presentation>
{{ material(asked(question, part)) }}
{% if part is choice %}
<response_lid ident="response1" rcardinality="Single"><render_choice>
{% for option in part.options %}
<response_label ident="{{ loop.index }}">{{ material(option|html(inline=true)) }}</response_label>
{% endfor %}
</render_choice></response_lid>
{% else %}
<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
{% endif %}
</presentation>
<resprocessing>
<outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
<respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
{% for wrong in part.wrong if part is choice %}
{% set option = part.options.index(wrong.value) + 1 %}
<respcondition continue="Yes"><conditionvar><varequal respident="response1">{{ option }}</varequal></conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ option }}_fb"/></respcondition>
{% endfor %}
<respcondition continue="No"><conditionvar>
{% if part is choice %}
<varequal respident="response1">{{ part.options.index(part.value) + 1 }}</varequal>
{% else %}
<or><varequal respident="response1">{{ part.value|plain }}</varequal><and>
<vargte respident="response1">{{ (part.value - part.tolerance(part.value))|plain }}</vargte>
<varlte respident="response1">{{ (part.value + part.tolerance(part.value))|plain }}</varlte>
</and></or>
{% endif %}
</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
</resprocessing>
<itemfeedback ident="general_fb"><flow_mat>{{ material(question.solution|block) }}</flow_mat></itemfeedback>
{% for wrong in part.wrong if part is choice %}
<itemfeedback ident="{{ part.options.index(wrong.value) + 1 }}_fb"><flow_mat>{{ material(reading.hint(wrong.hint, wrong.reread or problem.reread)) }}</flow_mat></itemfeedback>
{% endfor %}
</item>
{% endfor %}
</section>
{% endfor %}
{% endfor %}
</section>
</assessment>
</questestinterop>
