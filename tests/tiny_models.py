"""Models of the real architectures with a few thousand random weights, and things to train them on."""

import json

from plancanvas.domain.tools.tool import Use
from tests.specs import OFFICE, PAYROLL
from tests.trips import ROOT

# No word of these is in its tool's description, so only training can connect them.
TOPICS = {
    "zx9": "payslip",
    "convert_currency": "dollars",
    "send_email": "memo",
    "translate_text": "french",
    "room_booking": "desk",
    "print_document": "paper",
}
WAYS = ["today", "quickly", "tomorrow", "again", "later", "twice", "early", "tonight", "soon", "first", "last", "now"]
USES = [
    Use(f"{topic} {way}", (tool,)) for tool, topic in TOPICS.items() for way in [*WAYS, *(f"{own} too" for own in WAYS)]
]
CASES = [
    {"goal": f"Fetch invoice {number} {way}", "calls": [{"tool": "get_invoice", "arguments": {"number": str(number)}}]}
    for number, way in enumerate([*WAYS, *(f"{own} too" for own in WAYS[:8])], 100)
]

TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message['role'] }}\n{{ message['content'] }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def write_inputs(folder, uses=USES, cases=CASES):
    (folder / "office.json").write_text(json.dumps([tool.to_json() for tool in OFFICE.values()]))
    (folder / "usage.jsonl").write_text("\n".join(json.dumps(use._asdict()) for use in uses))
    (folder / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))


def _save_tokenizer(folder):
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
    from transformers import PreTrainedTokenizerFast

    tokenizer = Tokenizer(models.BPE())
    steps = [pre_tokenizers.Digits(individual_digits=True), pre_tokenizers.ByteLevel(add_prefix_space=False)]
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Sequence(steps), decoders.ByteLevel()
    prompts = sorted((ROOT / "plancanvas/planner/prompts").glob("*.txt"))
    texts = [
        *(path.read_text(encoding="utf-8") for path in prompts),
        *PAYROLL,
        *(f"{use.goal} {use.goal}" for use in USES * 20),
    ]
    special, letters = ["<|im_start|>", "<|im_end|>"], pre_tokenizers.ByteLevel.alphabet()
    tokenizer.train_from_iterator(
        texts,
        trainers.BpeTrainer(vocab_size=1024, special_tokens=special, initial_alphabet=letters, show_progress=False),
    )
    ends = {"eos_token": "<|im_end|>", "pad_token": "<|im_end|>"}
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, chat_template=TEMPLATE, **ends).save_pretrained(folder)


def make(folder):
    """An `encoder` and a `chat` model, in folders of those names."""
    import torch
    from transformers import BertConfig, BertModel, LlamaConfig, LlamaForCausalLM

    torch.manual_seed(0)
    size = {
        "vocab_size": 1024,
        "hidden_size": 64,
        "intermediate_size": 64,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
    }
    chat = LlamaConfig(**size, tie_word_embeddings=True, bos_token_id=0, eos_token_id=1, max_position_embeddings=4096)
    for name, model in (("encoder", BertModel(BertConfig(**size))), ("chat", LlamaForCausalLM(chat))):
        model.save_pretrained(folder / name)
        _save_tokenizer(folder / name)
